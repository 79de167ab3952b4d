#pragma once

#include "diagnoser.hpp"

namespace duckchess {

/// The smallest case that is found to have the same failure, with how often new processes show it.
Bug shrink(Bug found, const Oracle& oracle, Diagnoser& diagnoser);

/// Leaves out those of our own questions about a saved case that have no part in its failure.
Bug trim(Bug found, const SeenFailure& seen, const Oracle& oracle);

}  // namespace duckchess
