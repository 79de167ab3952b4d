// What a position is worth. Every term treats the two sides alike.
#pragma once

#include "position.hpp"

namespace heron {

/// More than a board full of cars.
inline constexpr int win = 1'000'000;
inline constexpr std::array<int, kinds.size()> values{0, 120, 150, 400, 900, 300, 280};

/// A piece's value to its owner, with a little more for being central and advanced.
constexpr int worth(Piece piece, Square square) {
  if (kind_of(piece) == captain) return 0;
  const int advance = side_of(piece) == red ? row_of(square) : rows - 1 - row_of(square);
  return values[kind_of(piece)] + 2 * advance + column_of(square) * (columns - 1 - column_of(square));
}

/// For the side to move.
int evaluate(const Position& position);

}  // namespace heron
