#pragma once

#include <bit>
#include <cstdint>

#include "duckchess/engine.hpp"

// For everything that a path's loops call, so that each path compiles it with its own instructions.
#define DUCKCHESS_INLINE [[gnu::always_inline]] inline

namespace duckchess::engine {

DUCKCHESS_INLINE constexpr Bitboard bit(int square) { return Bitboard{1} << square; }
DUCKCHESS_INLINE constexpr std::uint64_t low(Bitboard set) { return static_cast<std::uint64_t>(set); }
DUCKCHESS_INLINE constexpr std::uint64_t high(Bitboard set) { return static_cast<std::uint64_t>(set >> 64); }
DUCKCHESS_INLINE constexpr int size(Bitboard set) {
  return std::popcount(low(set)) + std::popcount(high(set));
}

/// Removes the lowest square from a set that is not empty, and returns it.
DUCKCHESS_INLINE constexpr int pop(Bitboard& set) {
  const int square = std::countr_zero(low(set)) + (low(set) == 0 ? std::countr_zero(high(set)) : 0);
  set &= set - 1;
  return square;
}

}  // namespace duckchess::engine
