#pragma once

#include "duckchess/game.hpp"
#include "games/rules/material.hpp"
#include "games/rules/rng.hpp"

namespace duckchess {

/// Any well-formed position, from bare captains to a full board. A few are finished games, and some go to the
/// extremes at which an engine's lists and counters overflow: the most moves, or the most attackers.
Position generate_position(Rng& rng, Material material = Material::any);

/// The captains and a few other pieces, where even a deep search is cheap.
Position sparse_position(Rng& rng, Material material);

/// Many pieces of both sides are aimed at one piece, some through others, as an exchange would have them.
Position contested_position(Rng& rng, Material material);

}  // namespace duckchess
