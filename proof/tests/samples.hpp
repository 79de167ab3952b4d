// Code that the tests run both natively and in the prover.
#pragma once

#include <bit>
#include <cstdlib>

#include "duckchess/reference.hpp"
#include "engine/rules.hpp"
#include "engine/state.hpp"
#include "example.hpp"

namespace duckchess::proof {

/// All that the engine and the reference make of an example. It has no padding.
struct Played {
  Answer engines, references;
  Position engine_position, reference_position;
  std::array<std::uint8_t, sizeof(engine::Bitboard)> rests_on;
};

inline Played played(const Example& example) {
  engine::State state = engine::derive(example.position);
  Reference reference(example.position);
  Answer answer;
  engine::answer_all(state, {&example.command, 1}, {&answer, 1});
  const Answer right = reference.play(example.command);
  return {answer, right, state.position, reference.position(),
          std::bit_cast<decltype(Played::rests_on)>(state.verdict.rests_on)};
}

struct Operands {
  std::uint32_t a, b;
  std::uint32_t small;  ///< Below 32, so that the prover holds it as cases.
};

inline auto computed(Operands operands) {
  const auto [a, b, small] = operands;
  const auto first = static_cast<std::int32_t>(a);
  const auto second = static_cast<std::int32_t>(b);
  const auto few = static_cast<std::int32_t>(small) - 16;
  std::array<std::int64_t, 4> table{first, second, few, 7};
  table[small % 4] += table[small / 8];
  return std::array<std::int64_t, 26>{a + b,
                                      a - b,
                                      a * b,
                                      a & b,
                                      a | ~b,
                                      a ^ b,
                                      a << small,
                                      a >> small,
                                      first >> small,
                                      a<b, a >= b, first <= second, first>
                                          second,
                                      a == b,
                                      few / 3,
                                      few % 3,
                                      few * few,
                                      std::abs(few),
                                      std::popcount(a),
                                      std::countr_zero(a),
                                      std::countl_zero(b),
                                      std::min(first, few),
                                      table[0],
                                      table[1],
                                      table[2],
                                      table[3]};
}

}  // namespace duckchess::proof
