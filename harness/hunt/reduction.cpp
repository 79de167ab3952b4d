#include "reduction.hpp"

#include "lockstep/runner.hpp"
#include "shrink/shrinker.hpp"

namespace duckchess {

Finding reduce(const Finding& finding, Referee& referee, const Deadline& deadline,
               std::span<const Game> known) {
  const Symptom symptom = finding.failure.symptom;
  if (symptom != Symptom::timeout) return shrink(finding, referee.oracle(symptom, deadline), deadline, known);

  const Deadline early(deadline.seconds_left() - referee.last_run_seconds());
  Finding shrunk = shrink(finding, referee.oracle(symptom, early), early, known);
  if (shrunk.game == finding.game) return finding;
  const auto failures = referee.play(shrunk.game, right_answers(shrunk.game), {});
  if (failures && (failures->empty() || failures->back().symptom != symptom)) return finding;
  shrunk.failure =
      failures ? failures->back() : shrunk.failure;  // After Ctrl-C, it states the tighter limit.
  return shrunk;
}

}  // namespace duckchess
