#include "stack.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "support/text/unicode.hpp"
#include "symbols.hpp"

namespace duckchess {
namespace {

/// How one language or tool writes its frames, a line to each.
struct TraceFormat {
  std::function<std::optional<Frame>(std::string_view line)> frame_in;
  bool is_innermost_last = false;
};

/// The pattern has three groups: `function`, which may be empty, `file` and `line`.
TraceFormat innermost_first(const char* expression) {
  return {[pattern = std::make_shared<RE2>(expression, RE2::Latin1)](
              std::string_view line) -> std::optional<Frame> {
    std::array<std::string, 4> groups;
    if (!RE2::PartialMatch({line.data(), line.size()}, *pattern, &groups[1], &groups[2], &groups[3]))
      return std::nullopt;
    const auto named = [&](const char* name) { return groups.at(pattern->NamedCapturingGroups().at(name)); };
    return Frame{named("function"), named("file") + ":" + named("line")};
  }};
}

TraceFormat innermost_last(const char* expression) { return {innermost_first(expression).frame_in, true}; }

/// The most telling come first.
const std::vector<TraceFormat>& trace_formats() {
  static const std::vector<TraceFormat> formats{
      {native_frame_in},
      innermost_first(R"((?P<function>)(?P<file>[^ :]+):(?P<line>\d+): .*Assertion )"),
      innermost_last(R"((?P<function>)(?P<file>[^ :]+):(?P<line>\d+):\d+: runtime error: )"),
      innermost_last(R"re(^ *File "(?P<file>.+)", line (?P<line>\d+)(?:, in (?P<function>.*))?)re"),
      innermost_first(R"(^\tat (?P<function>.*)\((?P<file>\w+\.\w+):(?P<line>\d+)\))"),
      innermost_first(R"(panicked at (?:'.*', )?(?P<function>)(?P<file>[^:]+):(?P<line>\d+))"),
      innermost_first(R"(^\t(?P<function>)(?P<file>.+\.go):(?P<line>\d+))"),
  };
  return formats;
}

/// A native stack ends at its first other line. The others have lines of source, or of names, in between.
std::vector<Frame> frames_in(std::string_view log, const TraceFormat& format) {
  const bool is_unbroken = &format == trace_formats().data();
  std::vector<Frame> stack;
  while (!log.empty()) {
    const std::optional<Frame> frame = format.frame_in(take_line(log));
    if (!frame && is_unbroken && !stack.empty()) break;
    if (frame) stack.push_back(*frame);
  }
  if (format.is_innermost_last) std::ranges::reverse(stack);
  return stack;
}

bool has_a_line(const Frame& frame) { return !line_of(frame).empty(); }

bool is_on_an_owners_line(const Frame& frame) {
  static const RE2 java_library(R"(^(java|jdk|sun)\.)", RE2::Latin1);
  return has_a_line(frame) && is_owners_source(frame.place) &&
         !RE2::PartialMatch(frame.function, java_library);
}

/// CMake names sources by their whole paths, and the C library's debugging information does not.
bool is_on_a_line_with_a_whole_path(const Frame& frame) {
  return frame.place.starts_with('/') && is_on_an_owners_line(frame);
}

/// For a build that has no debugging information.
bool is_in_an_owners_binary(const Frame& frame) {
  static const RE2 runtime(R"(^(__|operator (new|delete)|std::|main$|_start$|(raise|abort)$))", RE2::Latin1);
  return !has_a_line(frame) && frame.place.starts_with('/') && !is_of_the_system(frame.place) &&
         !RE2::PartialMatch(frame.function, runtime);
}

/// From this frame outwards, the calls are the harness's.
bool calls_the_adapter(const Frame& frame) {
  return frame.function.starts_with("duckchess::Responder::") ||
         frame.function.starts_with("duckchess::Players::");
}

/// By the surest test that any frame meets.
void mark_own_frames(std::vector<Frame>& stack) {
  const std::span inner(stack.begin(), std::ranges::find_if(stack, calls_the_adapter));
  for (const auto is_own : {is_on_a_line_with_a_whole_path, is_on_an_owners_line, is_in_an_owners_binary}) {
    for (Frame& frame : inner) frame.own = is_own(frame);
    if (std::ranges::any_of(inner, &Frame::own)) return;
  }
}

}  // namespace

bool is_owners_source(const std::string& path) {
  static const RE2 not_theirs(
      R"(/usr/(include|lib|src/(debug|glibc|rustc)|local/(lib|go))|/include/(c|g)\+\+/|/lib/(python|pypy)|)"
      R"(libsanitizer|sanitizer_common|/(a|t)san[/_]|compiler-rt|sysdeps/|/glibc-|vg_replace_|libstdc\+\+|/rustc/|/src/runtime/|)"
      R"((^|\./)(nptl|stdlib|assert|csu|signal|malloc|libio|debug)/|)"
      R"(/include/duckchess/(vocabulary|game|text|implementation|inspection)\.hpp)",
      RE2::Latin1);
  return !RE2::PartialMatch(path, not_theirs);
}

/// From "#3 0x55d in f(int) /src/a.cpp:12:5", or Valgrind's "==7==    by 0x55d: f(int) (/src/a.cpp:12)".
std::optional<Frame> native_frame_in(std::string_view line) {
  static const RE2 pattern(R"(^(?: *#\d+ 0x\w+ +(?:in )?|==\d+== +(?:at|by) 0x\w+: )(.*))", RE2::Latin1);
  std::string rest;
  if (!RE2::PartialMatch({line.data(), line.size()}, pattern, &rest)) return std::nullopt;

  // Both the function and the path may hold spaces.
  const std::string text = " " + rest.substr(0, rest.find(" (BuildId: "));
  std::size_t split = std::string::npos;
  for (const char* const mark : {" (in /", " (/", " /", " "}) {
    if (split == std::string::npos) split = text.rfind(mark);
  }
  std::string place = text.substr(split + 1);
  if (place.starts_with('(') && place.ends_with(')')) place = place.substr(1, place.size() - 2);
  if (place.starts_with("in /")) place.erase(0, 3);
  static const RE2 with_a_column(R"((:\d+):\d+$)", RE2::Latin1);
  RE2::Replace(&place, with_a_column, "\\1");
  return Frame{text.substr(1, split == 0 ? 0 : split - 1), place};
}

std::vector<Frame> stack_in(std::string_view log) {
  std::vector<Frame> best;
  for (const TraceFormat& format : trace_formats()) {
    std::vector<Frame> stack = frames_in(log, format);
    mark_own_frames(stack);
    const auto own = std::ranges::find_if(stack, &Frame::own);
    if (own != stack.end() && has_a_line(*own)) return stack;
    if (best.empty()) best = std::move(stack);
  }
  return best;
}

std::string line_of(const Frame& frame) {
  const std::size_t colon = frame.place.find_last_not_of("0123456789");
  const bool ends_in_a_line =
      colon != std::string::npos && colon + 1 < frame.place.size() && frame.place[colon] == ':';
  return ends_in_a_line ? frame.place.substr(frame.place.rfind('/') + 1) : "";
}

}  // namespace duckchess
