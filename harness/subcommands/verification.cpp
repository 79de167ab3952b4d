#include "compare/verify.hpp"
#include "fuzzing/crash_report.hpp"
#include "fuzzing/linked_tester.hpp"
#include "os/isolation.hpp"
#include "os/parallel.hpp"
#include "protocol/wire.hpp"
#include "task.hpp"

namespace duckchess {

static auto fields_of(Verification& all) { return std::tie(all.situations, all.counterexample); }

Report verify_subjects(const Task& task, int perft_depth) {
  constexpr std::array<Count, Verification::stages> counted_by_stage{Count::checks, Count::commands,
                                                                     Count::surroundings, Count::sequences};
  double cpu_seconds = 600;  // Only a hang comes near it.
  for (int depth = 4; depth < perft_depth; ++depth) cpu_seconds *= 40;

  const Stopwatch watch;
  task.progress({About::verifying});
  const Exit exit = run_isolated(
      [&] { return to_wire(verify(task.subjects, perft_depth, on_threads(task.jobs), task.material)); },
      cpu_seconds);
  const auto verification = from_wire<Verification>(exit.output);
  Result result{
      .name = "verify",
      .work = {Work::Unit::stages, Verification::stages, verification.situations.size(), Stop::first_bug}};
  for (std::size_t i = 0; i < verification.situations.size(); ++i)
    result.counts[counted_by_stage.at(i)] = verification.situations[i];

  if (exit.output.empty()) {
    result.bugs = {bug_without_game(failure_of(exit), {{About::fuzz_can_shrink_it}})};
  } else if (verification.counterexample) {
    LinkedTester tester(task.installation, task.subjects, task.material);
    const std::optional<Finding> finding = tester.test({*verification.counterexample}, {});
    result.bugs = {
        finding
            ? tester.triage_finding(*finding, {usual_shrink_seconds,
                                               load_short_games(task.installation.data / "corpus"), task.out})
            : bug_without_game({.symptom = Symptom::unrepeatable}, {{About::no_game_shows_it}})};
  }
  result.seconds = watch.seconds();
  Report report{"verify"};
  task.add_result(report, result);
  return report;
}

}  // namespace duckchess
