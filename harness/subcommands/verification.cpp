#include "compare/verify.hpp"
#include "fuzzing/linked_tester.hpp"
#include "os/isolation.hpp"
#include "os/parallel.hpp"
#include "piped/piped_subject.hpp"
#include "piped/piped_tester.hpp"
#include "protocol/wire.hpp"
#include "task.hpp"
#include "tested/crash_report.hpp"

namespace duckchess {

static auto fields_of(Verification& all) { return std::tie(all.situations, all.counterexample); }

namespace {

/// If the subjects crash, it adds the bug to the result.
Verification verify_linked(const Task& task, int perft_depth, Result& result) {
  double cpu_seconds = 600;  // Only a hang comes near it.
  for (int depth = 4; depth < perft_depth; ++depth) cpu_seconds *= 40;
  const Exit exit = run_isolated(
      [&] { return to_wire(verify(task.subjects, perft_depth, on_threads(task.jobs), task.material)); },
      cpu_seconds);
  if (exit.output.empty())
    result.bugs = {bug_without_game(failure_of(exit), {Note({"`fuzz` can turn this into a short game",
                                                             "`fuzz` 可以把它缩减成一局短棋"})})};
  return from_wire<Verification>(exit.output);
}

Bug bug_in(const Game& game, const Task& task) {
  const std::vector<Game> known = load_short_games(task.installation.data / "corpus");
  const TriageOptions options{usual_shrink_seconds, known, task.out};
  const auto triaged = [&](auto& tester, const std::optional<Finding>& finding) {
    return finding ? tester.triage_finding(*finding, options)
                   : bug_without_game({.symptom = Symptom::unrepeatable},
                                      {Note({"the implementations differed, but no game shows it",
                                             "各实现的结果不同，但没有对局能重现"})});
  };
  if (task.engine) {
    PipedTester tester(task.installation, *task.engine, task.material);
    return triaged(tester, tester.test({game}));
  }
  LinkedTester tester(task.installation, task.subjects, task.material);
  return triaged(tester, tester.test({game}, {}));
}

}  // namespace

Report verify_subjects(const Task& task, int perft_depth) {
  constexpr std::array<Count, Verification::stages> counted_by_stage{Count::checks, Count::commands,
                                                                     Count::surroundings, Count::sequences};
  const Stopwatch watch;
  task.progress(Note({"comparing every local situation", "正在比较每一种局部情形"}));
  Result result{.name = "verify"};
  const Verification verification = task.engine
                                        ? verify_piped(*task.engine, perft_depth, task.jobs, task.material)
                                        : verify_linked(task, perft_depth, result);
  const bool counts = !task.engine || task.engine->known.perft;
  if (!counts)
    result.notes.push_back(Note({"the engine does not know `perft`, so no sequences were compared",
                                 "引擎不支持 `perft`，因此没有比较着法序列"}));
  result.work = {Work::Unit::stages, Verification::stages - (counts ? 0 : 1), verification.situations.size(),
                 Stop::first_bug};
  for (std::size_t i = 0; i < verification.situations.size(); ++i)
    result.counts[counted_by_stage.at(i)] = verification.situations[i];
  if (verification.counterexample) result.bugs = {bug_in(*verification.counterexample, task)};
  result.seconds = watch.seconds();
  Report report{"verify"};
  task.add_result(report, result);
  return report;
}

}  // namespace duckchess
