#pragma once

#include "encoding.hpp"
#include "games/rules/material.hpp"
#include "games/rules/rng.hpp"

namespace duckchess {

/// A game that owes nothing to any other.
Game fresh_game(Rng& rng, Opening opening, Material material);

/// What a fuzzer tries next: a fresh game, or one like the game in these bytes that is still mostly valid.
Game next_game(std::string_view bytes, Opening opening, Rng& rng, Material material);

/// The game itself if it has no such piece. Otherwise it is as long, and begins at the same start without
/// them.
Game without(Kinds kinds, Game game, Rng& rng);

/// A game like this one. It has a start position if and only if the original has.
Game mutate(Game game, Rng& rng, Material material);

}  // namespace duckchess
