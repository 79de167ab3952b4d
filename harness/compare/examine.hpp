#pragma once

#include "players.hpp"
#include "rigour.hpp"

namespace duckchess {

/// Plays the game on all the players together, and checks the invariants. Returns the first failure.
std::optional<Failure> examine(Players& players, const Game& game, const Rigour& rigour = {});

}  // namespace duckchess
