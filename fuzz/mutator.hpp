#pragma once

#include "coverage/coverage.hpp"
#include "plan/rng.hpp"

namespace duckchess::fuzz {

/// A game like this one that is still mostly valid. It may head for features that `coverage` lacks.
/// It has a start position if and only if the original has.
Game mutate(Game game, Rng& rng, const Coverage& coverage);

}  // namespace duckchess::fuzz
