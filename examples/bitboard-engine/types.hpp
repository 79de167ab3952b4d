// Sides, pieces, squares and moves.
#pragma once

#include <array>
#include <cstdint>

namespace heron {

enum Side : std::uint8_t { red, blue };
enum Kind : std::uint8_t { captain, guard, elephant, horse, car, duck, soldier };
inline constexpr std::array kinds{captain, guard, elephant, horse, car, duck, soldier};

constexpr Side operator~(Side side) { return side == red ? blue : red; }

using Piece = std::uint8_t;
inline constexpr Piece no_piece = 0;
inline constexpr int piece_codes = 16;

constexpr Piece make_piece(int side, int kind) { return static_cast<Piece>(8 * side + kind + 1); }
constexpr Side side_of(Piece piece) { return static_cast<Side>(piece / 8); }
constexpr Kind kind_of(Piece piece) { return static_cast<Kind>(piece % 8 - 1); }

using Square = int;  ///< Row by row, from red's edge.
inline constexpr int rows = 10;
inline constexpr int columns = 9;
inline constexpr int squares = rows * columns;

constexpr int row_of(Square square) { return square / columns; }
constexpr int column_of(Square square) { return square % columns; }

using Board = std::array<Piece, squares>;
using Key = std::uint64_t;

struct Move {
  std::uint8_t from;
  std::uint8_t to;

  bool operator==(const Move&) const = default;
};

inline constexpr Move no_move{0, 0};

constexpr Move make_move(Square from, Square to) {
  return {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to)};
}

}  // namespace heron
