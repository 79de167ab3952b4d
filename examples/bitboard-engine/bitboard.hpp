// Sets of squares, and how the pieces move.
#pragma once

#include <bit>

#include "types.hpp"

namespace heron {

using Bitboard = __uint128_t;

constexpr Bitboard bit(Square square) { return Bitboard{1} << square; }
inline constexpr Bitboard whole_board = bit(squares) - 1;

constexpr std::uint64_t low_half(Bitboard set) { return static_cast<std::uint64_t>(set); }
constexpr std::uint64_t high_half(Bitboard set) { return static_cast<std::uint64_t>(set >> 64); }
constexpr int count(Bitboard set) { return std::popcount(low_half(set)) + std::popcount(high_half(set)); }
constexpr bool more_than_one(Bitboard set) { return (set & (set - 1)) != 0; }

/// The set must not be empty.
constexpr Square first(Bitboard set) {
  return low_half(set) != 0 ? std::countr_zero(low_half(set)) : 64 + std::countr_zero(high_half(set));
}

constexpr Square pop_first(Bitboard& set) {
  const Square square = first(set);
  set &= set - 1;
  return square;
}

struct Geometry {
  Geometry();

  /// Where a piece could go on an empty board. That is also where it could come from.
  Bitboard reach[kinds.size()][squares]{};
  /// What must be empty between two squares, in that order. Kinds that share an offset share its legs.
  Bitboard legs[squares][squares]{};
};

extern const Geometry geometry;

inline Bitboard reach(Kind kind, Square square) { return geometry.reach[kind][square]; }
inline Bitboard legs(Square from, Square to) { return geometry.legs[from][to]; }

/// Those of the targets that a piece of this kind attacks.
Bitboard attacks_from(Kind kind, Square from, Bitboard targets, Bitboard occupied);

/// Those of the sources whose legs to the square are free.
Bitboard unblocked(Bitboard sources, Square to, Bitboard occupied);

}  // namespace heron
