#include "ending.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "support/system/error_log.hpp"
#include "support/text/unicode.hpp"
#include "under_test/crash_report.hpp"

namespace duckchess {
namespace {

/// One slip in an index is often pasted many times, so its place is the array. The sizes are left out, as
/// they differ between an array and its rows.
void blame_the_array_if_any(Failure& crash, std::string_view errors) {
  static const RE2 report(
      R"(([^ :/]+:\d+):\d+: runtime error: index -?\d+ out of bounds for type '([^'\[]*[^'\[ ]))",
      RE2::Latin1);
  std::string array;
  std::vector<std::string> lines;
  while (!errors.empty()) {
    const std::string_view line = take_line(errors);
    std::string place;
    std::string type;
    if (ubsan_mark_in(line) == std::string_view::npos ||
        !RE2::PartialMatch({line.data(), line.size()}, report, &place, &type))
      continue;
    if (array.empty()) array = type;
    if (array == type && std::ranges::count(lines, place) == 0) lines.push_back(place);
  }
  if (array.empty()) return;
  crash.site = {array + "[]"};
  crash.lines = lines;
}

/// A submission may write anything to standard error, so only its line tells one crash from another.
Failure crash_of_a_program(Exit exit) {
  exit.ending = Ending::exited;  // It may have gone on after a sanitizer's finding, until it was stopped.
  Failure crash = failure_of(exit);
  crash.site = {crash.site.place};
  crash.log.clear();
  blame_the_array_if_any(crash, exit.errors);
  return crash;
}

}  // namespace

std::optional<Failure> broken_limit(const Limits& limits, const Exit& exit) {
  constexpr std::size_t error_flood = std::size_t{32} << 20;
  const auto failure = [](Symptom symptom, const Note& how) {
    return Failure{.symptom = symptom, .details = {how}};
  };
  const auto mentions = [&](const char* text) { return exit.errors.find(text) != std::string::npos; };
  const bool late = exit.ending == Ending::cpu_limit || exit.ending == Ending::waiting_limit;
  if (exit.ending == Ending::output_limit)
    return failure(Symptom::output_flood,
                   Note({"it printed more than {0} MB", "输出超过了 {0} MB"}, limits.output_bytes >> 20));
  if (exit.ending == Ending::process_limit)
    return failure(Symptom::process_limit, Note({"it had more than {0} processes and threads at once",
                                                 "同时存在的进程和线程超过了 {0} 个"},
                                                limits.threads));
  if (exit.ending == Ending::disk_limit)
    return failure(Symptom::disk_limit, Note({"it kept more than {0} MB in files, or more than {1} files",
                                              "文件总共超过了 {0} MB，或多于 {1} 个"},
                                             limits.file_bytes >> 20, limits.files));
  if (late && exit.error_bytes > error_flood)
    return failure(Symptom::output_flood, Note({"it wrote to standard error until its time ran out",
                                                "它不停地写标准错误，直到超时"}));
  if (exit.ending == Ending::cpu_limit)
    return failure(Symptom::timeout, Note({"it used more than {0} s of CPU time", "CPU 时间超过了 {0} 秒"},
                                          limits.cpu_seconds));
  if (late)
    return failure(Symptom::timeout,
                   Note({"it waited for more than {0} s", "等待超过了 {0} 秒"}, limits.waiting_seconds));
  if (exit.ending == Ending::memory_limit ||
      (exit.status != 0 && (mentions("std::bad_alloc") || mentions("MemoryError") ||
                            mentions("memory allocation of ") || mentions("runtime: out of memory"))))
    return failure(Symptom::memory,
                   Note({"it needed more than {0} MB", "内存超过了 {0} MB"}, limits.memory_bytes >> 20));
  return std::nullopt;
}

std::optional<Failure> failure_of_run(const Exit& exit, const Limits& limits, Variant variant) {
  if (variant == Variant::sanitized && sanitizer_finding(exit.errors)) return crash_of_a_program(exit);
  if (std::optional<Failure> broken = broken_limit(limits, exit)) return broken;
  if (exit.status == 0) return std::nullopt;
  return crash_of_a_program(exit);
}

void add_sanitizers_account(Failure& crash, const Exit& sanitized, std::string_view warnings) {
  constexpr std::size_t most_details = 6;
  if (const Failure located = crash_of_a_program(sanitized); !located.site.place.empty()) {
    crash.site = located.site;
    crash.lines = located.lines;
    crash.details = located.details;
    crash.stack = located.stack;
  }

  while (!warnings.empty() && crash.details.size() < most_details) {
    const std::string_view line = take_line(warnings);
    const std::size_t mark = line.find(": warning: ");
    const auto is_here = [&](const std::string& place) { return line.find("/" + place + ":") < mark; };
    if (mark != std::string_view::npos && (crash.lines.empty() || std::ranges::any_of(crash.lines, is_here)))
      crash.details.push_back(Note({"the compiler warns: {0}", "编译器警告：{0}"},
                                   std::string(line.substr(line.rfind('/', mark) + 1))));
  }
}

}  // namespace duckchess
