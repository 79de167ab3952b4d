#pragma once

#include <array>
#include <vector>

#include "games/rules/board.hpp"

namespace duckchess {

/// What a move costs, and what the pieces in its way add to that.
struct Tolls {
  static constexpr int move = 4;
  std::array<int, square_count> crossing{};  ///< Counts for occupied legs only.
  std::array<int, square_count> landing{};
};

/// The cheapest way for the piece on `from` to get to `to`, first move first. Pieces in the way are taken to
/// step aside for their toll. Empty if there is no way, or no need.
std::vector<const Route*> find_path(const Board& board, Square from, Square to, const Tolls& tolls);

}  // namespace duckchess
