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
  Bug shrunk = shrink(std::move(reproduced), oracle, diagnoser);
  Bug explained = explain(std::move(shrunk), oracle, diagnoser);
  return save(std::move(explained), tested, options.out);
}

Bug triage_in_place(const SeenFailure& seen, UnderTest& tested, const TriageOptions& options) {
  const Deadline deadline(seconds_for_triage(tested, options.seconds), options.end);
  const Oracle oracle(tested, deadline, options.terms);
  Diagnoser diagnoser(options.diagnosis);

  Bug reproduced = reproduce(seen, oracle);
  Bug trimmed = trim(std::move(reproduced), seen, oracle);
  return explain(std::move(trimmed), oracle, diagnoser);
}

}  // namespace duckchess
