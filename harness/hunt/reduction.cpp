#include "reduction.hpp"

#include <algorithm>

#include "lockstep/runner.hpp"
#include "shrink/shrinker.hpp"

namespace duckchess {

std::optional<Finding> reduce(const Finding& finding, Referee& referee, const Deadline& deadline,
                              std::span<const Game> known) {
  const Symptom symptom = finding.failure.symptom;
  if (symptom != Symptom::timeout) return shrink(finding, referee.oracle(symptom, deadline), deadline, known);

  constexpr double enough_to_cut_the_tail = 0.8;
  const Deadline early(std::max(deadline.seconds_left() - referee.cpu_limit(), enough_to_cut_the_tail));
  Finding shrunk = shrink(finding, referee.oracle(symptom, early), early, known);
  const auto confirmed = [&](Finding& candidate) {
    const auto failures = referee.play(candidate.game, right_answers(candidate.game), {});
    if (!failures) return candidate.game != finding.game;  // After Ctrl-C, the shrinker's runs must do.
    if (!failures->empty()) candidate.failure = failures->back();
    return !failures->empty() && candidate.failure.symptom == symptom;
  };
  if (confirmed(shrunk)) return shrunk;
  Finding whole = finding;
  return shrunk.game != whole.game && confirmed(whole) ? std::optional(whole) : std::nullopt;
}

}  // namespace duckchess
