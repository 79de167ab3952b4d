#pragma once

#include <array>

#include "bitboard.hpp"

namespace duckchess::engine {

/// Tables by kind are indexed as State::pieces is within a side: by piece code modulo 8.
inline constexpr int slots = 8;
DUCKCHESS_INLINE constexpr int slot(Kind kind) { return index(kind) + 1; }
DUCKCHESS_INLINE constexpr int slot(Piece piece) { return piece.code() % slots; }

/// Bit n stands for the piece whose code is n.
using PieceSet = std::uint16_t;
DUCKCHESS_INLINE constexpr PieceSet pieces_of(Side side) { return 0b1111'1110 << slots * index(side); }
DUCKCHESS_INLINE constexpr bool holds(PieceSet set, Piece piece) { return (set >> piece.code() & 1) != 0; }

template <class T>
using BySquare = std::array<T, square_count>;

struct Tables {
  /// [from][slot]: the targets on an empty board. Reach is symmetric, so these are also the squares from
  /// which that kind could attack `from`.
  alignas(64) BySquare<std::array<Bitboard, slots>> reach{};
  /// [from][slot]: every square that is a leg of some move.
  BySquare<std::array<Bitboard, slots>> hurdles{};
  /// [from][to]: what must be empty. Kinds that share an offset have no legs on it, so one table serves all.
  BySquare<BySquare<Bitboard>> legs{};
  /// [from][leg]: the targets that a piece on the leg cuts off. The inverse of `legs`.
  BySquare<BySquare<Bitboard>> behind{};
  /// [square]: that square alone. A load is cheaper than a 128-bit shift.
  BySquare<Bitboard> only{};
};

extern const Tables tables;

}  // namespace duckchess::engine
