#pragma once

#include <span>

#include "features.hpp"

namespace duckchess {

/// The features that some game from the usual start shows, in order of id.
///
/// A feature is left out when a piece would have to stand outside its territory, when it needs two captains
/// of one side, or when it would always be masked: a blocker that gives check itself, say. That nothing more
/// must be left out is proved by the full suite, which reaches all the rest.
std::span<const FeatureId> reachable_features();

}  // namespace duckchess
