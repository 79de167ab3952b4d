#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

#include "games/rules/square_set.hpp"

namespace duckchess {

/// SplitMix64. The standard distributions differ between libraries, and a seed must not.
/// For the same reason, never draw twice in one expression unless the language fixes the order.
class Rng {
 public:
  explicit Rng(std::uint64_t seed) : state_(seed) {}
  /// One of many independent generators that a seed stands for.
  Rng(std::uint64_t seed, std::uint64_t stream) : state_(Rng(Rng(seed).next() ^ stream).next()) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
  }

  /// From 0 to bound - 1, for a bound from 1 to 2^32.
  template <class Integer>
  Integer below(Integer bound) {
    return static_cast<Integer>((next() >> 32) * static_cast<std::uint64_t>(bound) >> 32);
  }
  int between(int least, int most) { return least + below(most - least + 1); }
  bool chance(int percent) { return below(100) < percent; }

  /// One element of a range that is not empty.
  template <class Range>
  decltype(auto) pick(const Range& range) {
    return range[below(std::size(range))];
  }
  Square pick(SquareSet squares) {
    for (int skipped = below(squares.size()); skipped > 0; --skipped) ++squares;
    return squares.first();
  }

  template <class Range>
  void shuffle(Range& range) {
    for (std::size_t left = std::size(range); left > 1; --left)
      std::swap(range[left - 1], range[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace duckchess
