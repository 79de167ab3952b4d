#include "ending.hpp"

#include <algorithm>

#include "support/system/crash_site.hpp"
#include "support/system/error_log.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

std::optional<Failure> abnormal_end(const Limits& limits, const Exit& exit) {
  constexpr std::size_t error_flood = std::size_t{32} << 20;
  const auto failure = [](Symptom symptom, const Note& how) {
    return Failure{.symptom = symptom, .details = {how}};
  };
  const auto mentions = [&](const char* text) { return exit.errors.find(text) != std::string::npos; };
  const bool late = exit.ending == Ending::cpu_limit || exit.ending == Ending::waiting_limit;
  if (exit.ending == Ending::output_limit)
    return failure(Symptom::output_flood,
                   Note({"it printed more than {0} MB", "输出超过了 {0} MB"}, limits.output_bytes >> 20));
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
  if (exit.status == 0) return std::nullopt;
  return Failure{.symptom = Symptom::crash,
                 .name = describe_status(exit.status),
                 .details = {Note(phrase::error_output, excerpt_of_errors(exit.errors))}};
}

void add_crash_site(std::string_view errors, Failure& failure) {
  CrashSite site = crash_site(errors);
  failure.place = std::move(site.place);
  failure.lines = std::move(site.lines);
}

}  // namespace

std::optional<Failure> failure_of_run(const Exit& exit, const Limits& limits, Variant variant) {
  std::optional<Failure> failure = abnormal_end(limits, exit);
  if (const std::optional<std::string> finding =
          variant == Variant::sanitized ? sanitizer_finding(exit.errors) : std::nullopt)
    failure = {.symptom = Symptom::undefined_behaviour,
               .name = *finding,
               .details = {Note(phrase::error_output, excerpt_of_errors(exit.errors))}};
  if (failure && (failure->symptom == Symptom::crash || failure->symptom == Symptom::undefined_behaviour))
    add_crash_site(exit.errors, *failure);
  return failure;
}

void add_sanitizers_account(Failure& crash, std::string_view errors, std::string_view warnings) {
  constexpr std::size_t most_details = 6;
  add_crash_site(errors, crash);
  if (!crash.place.empty()) crash.details = {Note(phrase::error_output, excerpt_of_errors(errors))};
  while (!warnings.empty() && crash.details.size() < most_details) {
    const std::string_view line = take_line(warnings);
    const std::size_t mark = line.find(": warning: ");
    const auto is_here = [&](const std::string& place) { return line.find("/" + place + ":") < mark; };
    if (mark != std::string_view::npos && (crash.place.empty() || std::ranges::any_of(crash.lines, is_here)))
      crash.details.push_back(Note({"the compiler warns: {0}", "编译器警告：{0}"},
                                   std::string(line.substr(line.rfind('/', mark) + 1))));
  }
}

}  // namespace duckchess
