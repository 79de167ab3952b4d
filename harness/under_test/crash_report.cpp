#include "crash_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>
#include <sys/wait.h>

#include <algorithm>
#include <deque>

#include "stack.hpp"
#include "support/system/error_log.hpp"
#include "support/system/process.hpp"
#include "support/text/unicode.hpp"
#include "symbols.hpp"

namespace duckchess {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// What a tool writes, and what that means.
struct Sign {
  std::string_view words;
  Symptom symptom;
  Note name{};
};

const Sign* sign_in(std::string_view log) {
  using enum Symptom;
  static const Note unset({"read of uninitialised memory", "读取了未初始化的内存"});
  static const Note misuse({"invalid use of memory", "非法的内存访问"});
  static const std::vector<Sign> signs{
      {"LeakSanitizer: detected memory leaks", leak},
      {"== Conditional jump or move depends on uninit", undefined_behaviour, unset},
      {"== Use of uninit", undefined_behaviour, unset},
      {"== Invalid read", undefined_behaviour, misuse},
      {"== Invalid write", undefined_behaviour, misuse},
      {"== Invalid free", undefined_behaviour, misuse},
      {"Sanitizer: stack-overflow", crash, "SIGSEGV"},
      {"Sanitizer: SEGV ", crash, "SIGSEGV"},
      {"Sanitizer: ABRT ", crash, "SIGABRT"},
      {"Sanitizer: FPE ", crash, "SIGFPE"},
      {"Sanitizer: ILL ", crash, "SIGILL"},
      {"Sanitizer: BUS ", crash, "SIGBUS"},
      {"Sanitizer: TRAP ", crash, "SIGTRAP"},
  };
  // A program may go on after a finding of UBSan, and die of it later. The finding is the cause.
  const std::string_view before_a_finding = log.substr(0, ubsan_mark_in(log));
  const auto found = std::ranges::find_if(
      signs, [&](const Sign& sign) { return before_a_finding.find(sign.words) != npos; });
  return found == signs.end() ? nullptr : &*found;
}

/// With its symptom, name and signal.
Failure kind_of_ending(const Exit& exit) {
  if (exit.ending == Ending::memory_limit) return {.symptom = Symptom::memory};
  if (exit.ending != Ending::exited && exit.closed_output)
    return {.symptom = Symptom::crash, .name = Note({"it closed its output", "它关闭了自己的输出"})};
  if (exit.ending != Ending::exited) return {.symptom = Symptom::timeout};

  Failure failure{.symptom = Symptom::crash, .name = describe_status(exit.status)};
  if (WIFSIGNALED(exit.status)) failure.signal = failure.name.english();
  if (const Sign* const sign = sign_in(exit.errors)) {
    failure.symptom = sign->symptom;
    failure.name = sign->name;
    if (sign->symptom == Symptom::crash) failure.signal = sign->name.english();
  } else if (const std::optional<std::string> finding = sanitizer_finding(exit.errors)) {
    failure.symptom = Symptom::undefined_behaviour;
    failure.name = *finding;
  } else if (exit.errors.find("ERROR: libFuzzer") != npos) {
    failure.name = Note({"in the fuzz target", "在模糊测试目标里"});
  }
  return failure;
}

/// A sanitizer begins its report wherever the process has left off, which may be in the middle of a line.
std::string_view before_a_sanitizer(std::string_view line) {
  for (const std::string_view tool : {"Address", "UndefinedBehavior", "Thread"}) {
    const std::string mark = std::string(tool) + "Sanitizer:DEADLYSIGNAL";
    if (line.ends_with(mark)) line.remove_suffix(mark.size());
  }
  return line;
}

/// The last lines before a native stack, where the cause is, less the tools' own chatter. An interpreter's
/// trace is indented, and is left out too.
std::deque<std::string> last_words_in(std::string_view log, bool has_a_trace) {
  static const RE2 chatter(R"(^(INFO: |Running: |=+$|ALARM: | +and the timeout|.*: Running 1 inputs)"
                           R"(|Traceback \(|note: run with))",
                           RE2::Latin1);
  constexpr std::size_t longest_line = 300;
  constexpr std::size_t most_lines = 8;
  std::deque<std::string> lines;
  while (!log.empty()) {
    const std::string line(before_a_sanitizer(take_line(log)).substr(0, longest_line));
    if (native_frame_in(line)) break;
    if (line.empty() || RE2::PartialMatch(line, chatter) || (has_a_trace && is_blank(line[0]))) continue;
    lines.push_back(line);
    if (lines.size() > most_lines) lines.pop_front();
  }
  return lines;
}

/// The last line that is the process's own, and not a tool's. A word with a digit in it may be a count, an
/// address or a board, and changes as the script is shrunk.
std::string message_in(const std::deque<std::string>& last_words) {
  const auto is_own = [](const std::string& line) { return !line.starts_with("=="); };
  const auto last = std::find_if(last_words.rbegin(), last_words.rend(), is_own);
  return last == last_words.rend() ? "" : without_numbers(*last);
}

std::vector<Frame> own_frames_of(std::vector<Frame> stack) {
  std::erase_if(stack, [](const Frame& frame) { return !frame.own; });
  return stack;
}

/// Its line, or else its offset in its binary.
std::string where_is(const Frame& frame) { return frame.place.substr(frame.place.rfind('/') + 1); }

/// The earlier of the two accesses in ThreadSanitizer's report, from its first line on.
std::string_view other_access_in(std::string_view log) {
  const std::size_t start = log.find("\n  Previous ");
  return start == npos ? "" : log.substr(start + 1);
}

Note account_of(std::string_view other_access) {
  std::string text(take_line(other_access));
  for (const Frame& frame : own_frames_of(stack_in(other_access)))
    text += "\n    " + frame.function + " " + frame.place;
  return Note(phrase::error_output, text);
}

/// Either access may come first.
CrashSite site_of_race(const Frame& one, std::string_view other_access) {
  std::vector<std::string> both{where_is(one)};
  if (const std::vector<Frame> other = own_frames_of(stack_in(other_access)); !other.empty())
    both.push_back(where_is(other[0]));
  std::ranges::sort(both);
  return {.frames = both};
}

CrashSite site_of(const std::vector<Frame>& stack, std::string_view log) {
  constexpr std::size_t telling_frames = 3;  // An assertion's helper may have a helper of its own.
  constexpr std::size_t runaway_depth = 150;
  std::vector<Frame> own = own_frames_of(stack);
  if (own.empty()) return {};
  if (const std::string_view other = other_access_in(log); !other.empty()) return site_of_race(own[0], other);
  // A recursion with no end may run out of stack anywhere. Its cycle is what it has deep down.
  if (own.size() >= runaway_depth) {
    const std::span cycle = std::span(own).subspan(runaway_depth / 2, runaway_depth / 2);
    own = {Frame(*std::ranges::min_element(cycle, {}, &Frame::place))};
  }
  CrashSite site{.place = line_of(own[0]), .function = own[0].function};
  // Each comes once, as the depth of a recursion changes when a case is shrunk.
  for (const Frame& frame : own) {
    if (site.frames.size() < telling_frames && std::ranges::count(site.frames, where_is(frame)) == 0)
      site.frames.push_back(where_is(frame));
  }
  return site;
}

}  // namespace

Failure failure_of(const Exit& exit) {
  Failure failure = kind_of_ending(exit);
  failure.log = with_symbols(exit.errors);
  failure.stack = stack_in(failure.log);
  if (const std::vector<Frame> own = own_frames_of(failure.stack); !own.empty() && !line_of(own[0]).empty())
    failure.lines = {line_of(own[0])};

  const bool is_native = failure.log.find(" 0x") != npos;
  const std::deque<std::string> last_words = last_words_in(failure.log, !failure.stack.empty() && !is_native);
  const bool was_stopped = exit.ending != Ending::exited;
  if (!last_words.empty() && (!was_stopped || failure.stack.empty()))
    failure.details.emplace_back(phrase::error_output, fmt::format("{}", fmt::join(last_words, "\n")));
  if (const std::string_view other = other_access_in(failure.log); !other.empty())
    failure.details.push_back(account_of(other));

  if (was_stopped) return failure;  // Where it was just then is chance.
  failure.site = site_of(failure.stack, failure.log);
  // Which of a block's leaks is told first, by which caller, depends on how many there are.
  if (failure.symptom == Symptom::leak) failure.site.frames.clear();
  // Only a process that chose to end has said why. Any other's last words are about something else.
  const bool chose_to_end =
      failure.symptom == Symptom::crash && (failure.signal.empty() || failure.signal == "SIGABRT");
  if (chose_to_end) failure.site.message = message_in(last_words);
  return failure;
}

void require_started(const std::string& name, const Exit& exit) {
  if (exit.ending != Ending::exited || sanitizer_finding(exit.errors)) return;
  throw Error(
      quoting(Note({"{0} could not be started", "{0} 无法启动"}, name), excerpt_of_errors(exit.errors)));
}

}  // namespace duckchess
