#include "under_test.hpp"

namespace duckchess {

SeenFailure seen_failure_of(const Finding& finding) {
  Failure failure = finding.failure;
  failure.at = {0, failure.after.value_or(finding.game.commands.size())};
  return {{failure}, AskedScripts::of({plays_of(finding.game)})};
}

}  // namespace duckchess
