#include "judging.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "duckchess/text.hpp"
#include "lockstep/runner.hpp"
#include "protocol/unicode.hpp"
#include "shrink/identity.hpp"
#include "system/machine_limits.hpp"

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

std::vector<Failure> wrong_answers(const Lines& expected, const Lines& actual, bool& in_step) {
  constexpr std::size_t most = 200;
  std::vector<Failure> failures;
  for (std::size_t i = 0; i < std::min(expected.size(), actual.size()) && in_step; ++i) {
    const Field field = differing_field(expected[i], actual[i]);
    if (field == Field::none) continue;
    failures.push_back({.after = i + 1, .expected = clipped(expected[i]), .actual = clipped(actual[i])});
    in_step =
        field != Field::validity && field != Field::format && field != Field::over && failures.size() < most;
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

bool same_result(const Failure& a, const Failure& b) {
  return a.symptom == b.symptom && a.name == b.name && a.after == b.after && a.actual == b.actual;
}

Failure unrepeatable(const Failure& seen) {
  Failure failure = seen;
  failure.symptom = Symptom::unrepeatable;
  failure.name.clear();
  failure.detail =
      fmt::format("runs on this same input differ; one gave: {} {}", name_of(seen.symptom), seen.name);
  return failure;
}

}  // namespace

std::vector<Failure> compare_output(std::string_view expected, std::string_view actual) {
  if (expected == actual) return {};
  const Lines wanted = lines_of(expected);
  const Lines got = lines_of(actual);
  const bool extra = got.size() > wanted.size();
  Lines answers = got;  // Without prompts and debug lines, if those are all that is extra.
  if (extra)
    std::erase_if(answers, [](std::string_view line) {
      return differing_field(to_string(Answer{}), line) == Field::format;
    });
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

std::optional<std::vector<Failure>> Referee::play(const Game& game, std::span<const Answer> expected,
                                                  const Deadline& deadline) {
  const std::string answers = format_answers(expected);
  build_.launch.limits.output_bytes = Limits{}.output_bytes + 2 * answers.size();
  const Stopwatch watch;
  const Exit exit = supervisor_->run(build_.launch, format_commands(game.commands), deadline);
  cpu_seconds_ += exit.cpu_seconds;

  if (exit.ending == Ending::cancelled) return std::nullopt;
  if (exit.ending == Ending::exited) slowest_finish_ = std::max(slowest_finish_, watch.seconds());

  std::vector<Failure> failures = judge_run(build_, exit, answers);
  const std::string advice = !failures.empty() && exit.output.empty() && exit.ending == Ending::exited
                                 ? named_files_advice(*program_, exit.left_file)
                                 : "";
  for (Failure& failure : failures) {
    failure.subject = program_->name;
    if (!advice.empty()) failure.detail += (failure.detail.empty() ? "" : "\n") + advice;
  }
  return failures;
}

std::vector<Failure> Referee::confirm(const Game& game, std::span<const Answer> expected,
                                      const std::vector<Failure>& failures) {
  const auto timed_out = [](const std::vector<Failure>& all) {
    return !all.empty() && all.back().symptom == Symptom::timeout;
  };
  // Garbage may well come out the same twice, so a quick program gets several chances to differ.
  const int repeats = timed_out(failures) || slowest_finish_ > 0.2 ? 1 : 4;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const std::optional<std::vector<Failure>> again = play(game, expected, {});
    if (!again) return timed_out(failures) ? std::vector<Failure>{} : failures;
    if (timed_out(failures)) return *again;
    if (!timed_out(*again) && !std::ranges::equal(failures, *again, same_result))
      return {unrepeatable(failures.front())};
  }
  return failures;
}

void Referee::lose_patience(double least_seconds) {
  Limits& limits = build_.launch.limits;
  const double ample = std::max(least_seconds, 4 * slowest_finish_);
  limits.cpu_seconds = std::min(limits.cpu_seconds, ample);
  limits.waiting_seconds = std::min(limits.waiting_seconds, ample);
}

Oracle Referee::oracle(Symptom symptom, const Deadline& deadline) {
  Referee chaser = *this;
  // Other candidates may hang too, and none is worth the full wait. Filling memory or a file takes time,
  // though.
  const bool slow_to_show = symptom == Symptom::memory || symptom == Symptom::output_flood;
  if (symptom == Symptom::timeout) chaser.lose_patience();
  if (!slow_to_show && slowest_finish_ > 0) chaser.lose_patience(0.5);
  return [chaser, symptom, &deadline](const Game& game) mutable {
    const std::vector<Answer> expected = right_answers(game);
    const auto once = [&] { return chaser.play(game, expected, deadline).value_or(std::vector<Failure>{}); };
    std::vector<Failure> failures = once();
    if (symptom != Symptom::unrepeatable) return failures;
    for (int repeat = 0; repeat < 4; ++repeat) {
      const std::vector<Failure> again = once();
      if (deadline.passed()) break;
      if (!std::ranges::equal(failures, again, same_result))
        return std::vector{unrepeatable((failures.empty() ? again : failures).front())};
    }
    return std::vector<Failure>{};
  };
}

}  // namespace duckchess
