// From one answer that is not predicted to the edits that might predict it.
#pragma once

#include "diagnose/evidence.hpp"

namespace duckchess {

/// Each has at most two conditions beside its piece, and was chosen to contradict none of the evidence.
/// `known` are the edits that the evidence predicts by.
std::vector<RuleEdit> edits_that_fit(const Observation& surprise, Field field, const Evidence& evidence,
                                     std::span<const RuleEdit> known);

}  // namespace duckchess
