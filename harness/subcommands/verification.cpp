#include "compare/verify.hpp"

#include "fuzzing/linked_tester.hpp"
#include "generate/encoding.hpp"
#include "os/isolation.hpp"
#include "task.hpp"

namespace duckchess {
namespace {

/// Whether there is a counterexample, its bytes, and then each stage's name and count.
std::string serialise(const Verification& verification) {
  std::vector<std::string> parts{"found", exact_bytes(verification.counterexample.value_or(Game{}))};
  if (!verification.counterexample) parts[0].clear();
  for (const Verification::Stage& stage : verification.stages)
    parts.insert(parts.end(), {stage.name, std::to_string(stage.situations)});
  return pack(parts);
}

Bug unexplained(const Failure& failure, Note::About note) {
  return {.finding = {{}, failure, {failure.symptom, failure.name}}, .has_game = false, .notes = {{note}}};
}

}  // namespace

Report verify_subjects(const Task& task, int perft_depth) {
  constexpr double shrink_seconds = 10;
  double cpu_seconds = 600;  // Only a hang comes near it.
  for (int depth = 4; depth < perft_depth; ++depth) cpu_seconds *= 40;

  const Stopwatch watch;
  Result result{.name = "verify",
                .summary = "an unfinished run",
                .work = {Work::Unit::stages, verification_stages, 0, Stop::first_bug}};
  task.progress("comparing every local situation");
  const auto outcome =
      run_isolated([&] { return serialise(verify(task.subjects, perft_depth, task.jobs)); }, cpu_seconds);
  if (const auto* const failure = std::get_if<Failure>(&outcome)) {
    result.bugs.push_back(unexplained(*failure, Note::About::fuzz_can_shrink_it));
  } else {
    const std::vector<std::string> parts = unpack(std::get<std::string>(outcome));
    result.summary.clear();
    result.work = {Work::Unit::stages, verification_stages, parts.size() / 2 - 1, Stop::first_bug};
    for (std::size_t i = 2; i < parts.size(); i += 2) {
      const std::uint64_t count = std::stoull(parts[i + 1]);
      result.counts.push_back({parts[i], count});
      result.summary += (i > 2 ? ", " : "") + counted(count, parts[i].substr(0, parts[i].size() - 1));
    }
    if (!parts[0].empty()) {
      Triage triage(task.installation, task.subjects);
      const auto caught = triage.test({game_from_exact_bytes(parts[1])}, false);
      result.bugs.push_back(
          caught ? triage.pin_down(*caught, task.out, Deadline(shrink_seconds))
                 : unexplained({.symptom = Symptom::unrepeatable}, Note::About::no_game_shows_it));
    }
  }
  result.seconds = watch.seconds();
  task.on_result(result);
  return {"verify", std::nullopt, {result}};
}

}  // namespace duckchess
