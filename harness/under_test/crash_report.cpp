#include "crash_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <deque>

#include "support/system/crash_site.hpp"
#include "support/system/error_log.hpp"
#include "support/system/pattern.hpp"
#include "support/system/process.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// From "#3 0x55d in f(int) /src/a.cpp:12:5", or Valgrind's "==7==    by 0x55d: f(int) (/src/a.cpp:12)".
std::optional<Frame> frame_in(std::string_view line) {
  constexpr std::size_t longest_start = 60;
  static const Pattern start(R"(^(?: *#\d+ 0x\w+ +(?:in )?|==\d+== +(?:at|by) 0x\w+: ))");
  const auto match = start.find(line.substr(0, longest_start));
  if (!match) return std::nullopt;
  line.remove_prefix(match->front().size());
  const std::string text = " " + std::string(line.substr(0, line.find(" (BuildId: ")));
  std::size_t split = npos;
  for (const char* const mark : {" (in /", " (/", " /", " "}) {
    if (split == npos) split = text.rfind(mark);
  }
  std::string place = text.substr(split + 1);
  if (place.starts_with('(') && place.ends_with(')')) place = place.substr(1, place.size() - 2);
  if (place.starts_with("in /")) place.erase(0, 3);
  static const Pattern column(R"(:\d+(:\d+)$)");
  if (const auto found = column.find(place)) place.resize(place.size() - found->back().size());
  return Frame{text.substr(1, split == 0 ? 0 : split - 1), place};
}

/// The signal that a sanitizer caught, or that ended the process.
std::string signal_of(const Exit& exit) {
  if (WIFSIGNALED(exit.status)) return describe_status(exit.status).english();
  if (exit.errors.find("Sanitizer: stack-overflow") != npos) return "SIGSEGV";
  for (const std::string name : {"SEGV", "ABRT", "FPE", "ILL", "BUS", "TRAP"}) {
    if (exit.errors.find("Sanitizer: " + name + " ") != npos) return "SIG" + name;
  }
  return "";
}

/// What stands before the stack, where the cause is, less the tools' own chatter.
std::string headline_of(std::string_view log) {
  static const Pattern chatter(
      R"(^(INFO: |Running: |=+$|\w+:DEADLYSIGNAL|ALARM: | +and the timeout|.*: Running 1 inputs))");
  constexpr std::size_t longest_line = 300;
  constexpr std::size_t most_lines = 8;
  std::deque<std::string> lines;
  while (!log.empty()) {
    const std::string line(take_line(log).substr(0, longest_line));
    if (frame_in(line)) break;
    if (!line.empty() && !chatter.find(line)) lines.push_back(line);
    if (lines.size() > most_lines) lines.pop_front();
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

/// The earlier of the two accesses in ThreadSanitizer's report, with its stack.
std::string other_access_in(std::string_view log) {
  constexpr std::size_t most_frames = 8;
  const std::size_t start = log.find("\n  Previous ");
  if (start == npos) return "";
  log.remove_prefix(start + 1);
  std::string text(take_line(log));
  const std::vector<Frame> stack = stack_in(log);
  for (const Frame& frame : std::span(stack).first(std::min(stack.size(), most_frames)))
    text += "\n    " + frame.function + " " + frame.place;
  return text;
}

Identity identity_of(const Exit& exit, const std::string& signal) {
  const auto mentions = [&](std::string_view text) { return exit.errors.find(text) != npos; };
  if (exit.ending == Ending::memory_limit) return {Symptom::memory};
  if (exit.ending != Ending::exited && exit.closed_output)
    return {Symptom::crash, Note({"it closed its output", "它关闭了自己的输出"})};
  if (exit.ending != Ending::exited) return {Symptom::timeout};
  if (mentions("LeakSanitizer: detected memory leaks")) return {Symptom::leak};
  if (mentions("== Conditional jump or move depends on uninit") || mentions("== Use of uninit"))
    return {Symptom::undefined_behaviour, Note({"read of uninitialised memory", "读取了未初始化的内存"})};
  if (mentions("== Invalid read") || mentions("== Invalid write") || mentions("== Invalid free"))
    return {Symptom::undefined_behaviour, Note({"invalid use of memory", "非法的内存访问"})};
  if (const std::optional<std::string> finding = sanitizer_finding(exit.errors); finding && signal.empty())
    return {Symptom::undefined_behaviour, *finding};
  if (!signal.empty()) return {Symptom::crash, signal};
  return {Symptom::crash, mentions("ERROR: libFuzzer") ? Note({"in the fuzz target", "在模糊测试目标里"})
                                                       : describe_status(exit.status)};
}

}  // namespace

bool in_code_under_test(const Frame& frame) {
  static const Pattern has_line(R"(:\d+$)");
  static const Pattern shared(
      R"(/include/duckchess/(vocabulary|game|text|implementation|inspection)\.hpp:|vg_replace_|/glibc-|/tsan[/_])");
  return has_line.find(frame.place) && !in_a_library(frame.place) && !shared.find(frame.place);
}

std::vector<Frame> stack_in(std::string_view log) {
  std::vector<Frame> stack;
  while (!log.empty()) {
    const std::optional<Frame> frame = frame_in(take_line(log));
    if (!frame && !stack.empty()) break;
    if (frame) stack.push_back(*frame);
  }
  // CMake names sources by their whole paths, and the C library's debugging information does not.
  auto own = std::ranges::find_if(
      stack, [](const Frame& frame) { return in_code_under_test(frame) && frame.place.starts_with('/'); });
  if (own == stack.end()) own = std::ranges::find_if(stack, in_code_under_test);
  if (own != stack.end()) own->own = true;
  return stack;
}

void read_log(Failure& failure, std::string log) {
  failure.stack = stack_in(log);
  std::erase_if(failure.details, [](const Note& note) { return note.is(phrase::error_output); });
  const std::string headline = headline_of(log);
  if (!headline.empty() && (failure.symptom != Symptom::timeout || failure.stack.empty()))
    failure.details.emplace_back(phrase::error_output, headline);
  if (const std::string other = other_access_in(log); !other.empty())
    failure.details.emplace_back(phrase::error_output, other);
  const auto own = std::ranges::find(failure.stack, true, &Frame::own);
  failure.lines = own != failure.stack.end() ? std::vector{own->place.substr(own->place.rfind('/') + 1)}
                                             : crash_site(log).lines;
  failure.log = std::move(log);
}

Failure failure_of(const Exit& exit) {
  const std::string signal = exit.ending == Ending::exited ? signal_of(exit) : "";
  const Identity identity = identity_of(exit, signal);
  Failure failure{.symptom = identity.symptom, .name = identity.name, .signal = signal};
  read_log(failure, exit.errors);
  return failure;
}

void require_started(const std::string& name, const Exit& exit) {
  if (exit.ending != Ending::exited || sanitizer_finding(exit.errors)) return;
  throw Error(
      quoting(Note({"{0} could not be started", "{0} 无法启动"}, name), excerpt_of_errors(exit.errors)));
}

}  // namespace duckchess
