#include "triage.hpp"

#include "explaining.hpp"
#include "reproducing.hpp"
#include "saving.hpp"
#include "shrinking.hpp"

namespace duckchess {

Bug triage(const SeenFailure& seen, UnderTest& tested, const TriageOptions& options) {
  const Deadline deadline(seconds_for_triage(tested, options.seconds), options.end);
  const Oracle oracle(tested, deadline, options.terms);
  Diagnoser diagnoser(options.diagnosis);

  Bug reproduced = reproduce(seen, oracle);
  Bug smaller = options.in_place ? trim(std::move(reproduced), seen, oracle)
                                 : shrink(std::move(reproduced), oracle, diagnoser);
  Bug explained = explain(std::move(smaller), oracle, diagnoser);
  return save(std::move(explained), tested, options.out);
}

}  // namespace duckchess
