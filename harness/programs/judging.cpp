#include "judging.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "duckchess/text.hpp"
#include "failure/identity.hpp"
#include "os/machine_limits.hpp"
#include "protocol/unicode.hpp"

namespace duckchess {
namespace {

using Lines = std::vector<std::string_view>;

Lines lines_of(std::string_view text) {
  Lines lines;
  while (!text.empty()) lines.push_back(take_line(text));
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

bool is_subsequence(const Lines& part, const Lines& whole) {
  auto next = part.begin();
  for (const std::string_view line : whole) next += next != part.end() && *next == line ? 1 : 0;
  return next == part.end();
}

std::string clipped(std::string_view line) { return std::string(line.substr(0, 400)); }

bool looks_like_answer(std::string_view line) {
  static const std::string any_answer = to_string(Answer{});
  return differing_field(any_answer, line) != Field::format;
}

bool loses_step(Field field) {
  return field == Field::validity || field == Field::format || field == Field::over;
}

std::vector<Failure> wrong_answers(const Lines& expected, const Lines& actual, bool& in_step) {
  constexpr std::size_t most = 200;
  std::vector<Failure> failures;
  for (std::size_t i = 0; i < std::min(expected.size(), actual.size()) && in_step; ++i) {
    const Field field = differing_field(expected[i], actual[i]);
    if (field == Field::none) continue;
    failures.push_back({.after = i + 1, .expected = clipped(expected[i]), .actual = clipped(actual[i])});
    in_step = !loses_step(field) && failures.size() < most;
  }
  return failures;
}

std::optional<Failure> abnormal_end(const Launch& launch, const Exit& exit) {
  constexpr std::size_t error_flood = std::size_t{32} << 20;
  const Limits& limits = launch.limits;
  const bool late = exit.ending == Ending::cpu_limit || exit.ending == Ending::waiting_limit;
  const auto mentions = [&](const char* text) { return exit.errors.find(text) != std::string::npos; };
  if (exit.ending == Ending::output_limit) {
    return Failure{.symptom = Symptom::output_flood,
                   .detail = fmt::format("it printed more than {} MB", limits.output_bytes >> 20)};
  }
  if (late && exit.error_bytes > error_flood) {
    return Failure{.symptom = Symptom::output_flood,
                   .detail = "it wrote to standard error until its time ran out"};
  }
  if (late) {
    return Failure{.symptom = Symptom::timeout,
                   .detail = exit.ending == Ending::cpu_limit
                                 ? fmt::format("it used more than {:g} s of CPU time", limits.cpu_seconds)
                                 : fmt::format("it waited for more than {:g} s", limits.waiting_seconds)};
  }
  if (exit.ending == Ending::memory_limit ||
      (exit.status != 0 && (mentions("std::bad_alloc") || mentions("MemoryError")))) {
    return Failure{.symptom = Symptom::memory,
                   .detail = fmt::format("it needed more than {} MB", limits.memory_bytes >> 20)};
  }
  if (exit.status == 0) return std::nullopt;
  return Failure{.symptom = Symptom::crash,
                 .name = describe_status(exit.status),
                 .detail = excerpt_of_errors(exit.errors)};
}

}  // namespace

std::vector<Failure> compare_output(std::string_view expected, std::string_view actual) {
  if (expected == actual) return {};
  const Lines wanted = lines_of(expected);
  const Lines got = lines_of(actual);
  const bool extra = got.size() > wanted.size();
  Lines answers = got;  // Without prompts and debug lines, if those are all that is extra.
  if (extra) std::erase_if(answers, [](std::string_view line) { return !looks_like_answer(line); });
  if (answers.size() != wanted.size()) answers = got;

  const bool only_count_differs = extra ? is_subsequence(wanted, got) : is_subsequence(got, wanted);
  bool in_step = true;
  std::vector<Failure> failures =
      only_count_differs ? std::vector<Failure>{} : wrong_answers(wanted, answers, in_step);
  if (got.size() == wanted.size() || (!in_step && answers == got)) return failures;

  const Lines& longer = extra ? got : wanted;
  const Lines& shorter = extra ? (answers == got ? wanted : answers) : got;
  const bool lines_up = is_subsequence(shorter, longer);
  const std::string_view odd_line =
      lines_up ? *std::ranges::mismatch(longer, shorter).in1 : longer[shorter.size()];
  failures.push_back(
      {.symptom = extra ? Symptom::extra_output : Symptom::missing_output,
       .detail = fmt::format(R"(lines expected: {}, lines printed: {}; the first {} one is "{}")",
                             wanted.size(), got.size(), extra ? "extra" : "missing", clipped(odd_line))});
  return failures;
}

std::vector<Failure> judge_run(const Build& build, const Exit& exit, std::string_view expected) {
  if (const std::optional<std::string> finding =
          build.sanitized ? sanitizer_finding(exit.errors) : std::nullopt) {
    return {{.symptom = Symptom::undefined_behaviour,
             .name = *finding,
             .detail = excerpt_of_errors(exit.errors)}};
  }
  const std::optional<Failure> abnormal = abnormal_end(build.launch, exit);
  if (!abnormal) return compare_output(expected, exit.output);
  // Whole lines from before a crash still count. What a killed program had printed depends on when.
  bool in_step = abnormal->symptom == Symptom::crash;
  const std::string_view whole =
      std::string_view(exit.output).substr(0, in_step ? exit.output.rfind('\n') + 1 : 0);
  std::vector<Failure> failures = wrong_answers(lines_of(expected), lines_of(whole), in_step);
  std::erase_if(failures, [](const Failure& failure) {
    return differing_field(failure.expected, failure.actual) == Field::format;
  });
  failures.push_back(*abnormal);
  return failures;
}

std::size_t answered_commands(std::string_view output, const std::vector<Failure>& failures) {
  auto answered = static_cast<std::size_t>(std::ranges::count_if(lines_of(output), looks_like_answer));
  for (const Failure& failure : failures) {
    if (failure.after && loses_step(differing_field(failure.expected, failure.actual)))
      answered = std::min(answered, *failure.after);
  }
  return answered;
}

}  // namespace duckchess
