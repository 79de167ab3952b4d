#pragma once

#include "shrink/search.hpp"

namespace duckchess {

/// The identity of the mistake behind a shrunk failure, where a run or two can show it to be another than its
/// own:
/// - a wrong check comes from a wrong move rule, if the attacker's capture of the captain is misjudged too;
/// - a refused move comes from a misplaced leg, if it is accepted once the squares around it are clear.
Identity root_cause(const Finding& finding, const Oracle& oracle);

}  // namespace duckchess
