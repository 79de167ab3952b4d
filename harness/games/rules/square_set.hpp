#pragma once

#include <bit>
#include <cstdint>

#include "duckchess/vocabulary.hpp"

namespace duckchess {

/// A set of squares on the board, which iterates in order of index.
class SquareSet {
 public:
  constexpr SquareSet() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a square is a set of one.
  constexpr SquareSet(Square square) : bits_(Bits{1} << square.index()) {}

  bool empty() const { return bits_ == 0; }
  int size() const { return std::popcount(low()) + std::popcount(high()); }
  bool single() const { return bits_ != 0 && (bits_ & (bits_ - 1)) == 0; }
  bool contains(Square square) const { return (bits_ >> square.index() & 1) != 0; }
  Square first() const {
    return all_squares[low() != 0 ? std::countr_zero(low()) : 64 + std::countr_zero(high())];
  }

  friend SquareSet operator|(SquareSet a, SquareSet b) { return a |= b; }
  friend SquareSet operator-(SquareSet a, SquareSet b) { return a -= b; }
  friend SquareSet operator&(SquareSet a, SquareSet b) { return a - (a - b); }
  SquareSet& operator|=(SquareSet other) {
    bits_ |= other.bits_;
    return *this;
  }
  SquareSet& operator-=(SquareSet other) {
    bits_ &= ~other.bits_;
    return *this;
  }
  bool operator==(const SquareSet&) const = default;

  // A set is its own iterator.
  SquareSet begin() const { return *this; }
  static SquareSet end() { return {}; }
  Square operator*() const { return first(); }
  void operator++() { bits_ &= bits_ - 1; }

 private:
  __extension__ using Bits = unsigned __int128;
  std::uint64_t low() const { return static_cast<std::uint64_t>(bits_); }
  std::uint64_t high() const { return static_cast<std::uint64_t>(bits_ >> 64); }

  Bits bits_ = 0;
};

}  // namespace duckchess
