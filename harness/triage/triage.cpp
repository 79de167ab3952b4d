#include "triage.hpp"

#include <algorithm>

#include "compare/lockstep.hpp"
#include "shrink/shrinker.hpp"

namespace duckchess {

Finding reduce(const Finding& finding, Runner& runner, std::size_t build, const Deadline& deadline,
               std::span<const Game> known) {
  const Symptom symptom = finding.failure.symptom;
  if (symptom != Symptom::timeout)
    return shrink(finding, runner.oracle(build, symptom, deadline), deadline, known);

  constexpr double enough_to_cut_the_tail = 0.8;
  const double to_confirm = 2 * runner.program().builds[build].launch.limits.cpu_seconds;
  const Deadline early(std::max(deadline.seconds_left() - to_confirm, enough_to_cut_the_tail));
  Finding shrunk = shrink(finding, runner.oracle(build, symptom, early), early, known);
  if (shrunk.game == finding.game) return finding;
  const std::optional<Runner::Run> run = runner.play(build, shrunk.game, right_answers(shrunk.game));
  if (!run) return shrunk;  // After Ctrl-C, the shrinker's runs must do.
  if (run->failures.empty() || run->failures.back().symptom != symptom) return finding;
  shrunk.failure = run->failures.back();
  return shrunk;
}

}  // namespace duckchess
