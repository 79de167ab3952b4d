#pragma once

#include "duckchess/game.hpp"
#include "games/rules/rng.hpp"

namespace duckchess {

/// The number of sweeps that take every piece to every square.
inline constexpr std::size_t sweep_count = all_sides.size() * all_kinds.size() * rows;

/// A contest-legal game that takes one piece along one row, and on each square tries every target that is
/// refused. Rule features ask whether each real move is there; this finds the one move too many.
/// `number`, modulo sweep_count, picks the piece and the row.
Game sweep_game(std::size_t number, Rng& rng);

}  // namespace duckchess
