// The path for x86-64 processors since 2013. Commands are played with each bitboard in one vector register,
// which halves the instructions; counting is the portable code, compiled with POPCNT and BMI. PEXT is left
// alone: it is microcoded, and many times slower, on AMD processors before Zen 3.
#include <algorithm>

#include "counting.hpp"
#include "paths.hpp"

#ifdef __x86_64__
#include <smmintrin.h>

#define DUCKCHESS_AVX2 [[gnu::target("avx2,bmi,bmi2,popcnt")]]

namespace duckchess::engine {
namespace {

using Vector = __m128i;

DUCKCHESS_INLINE Vector vector(const Bitboard& set) { return std::bit_cast<Vector>(set); }
DUCKCHESS_INLINE Bitboard scalar(Vector set) { return std::bit_cast<Bitboard>(set); }
DUCKCHESS_AVX2 DUCKCHESS_INLINE bool disjoint(Vector a, Vector b) { return _mm_testz_si128(a, b) != 0; }

/// look_for_check(), a whole bitboard to an instruction.
DUCKCHESS_AVX2 DUCKCHESS_INLINE bool find_check(const State& state, Vector occupancy, Vector& rests_on) {
  const int red = state.captains[0];
  const int blue = state.captains[1];
  Vector at_blue{};
  Vector at_red{};
  for (int kind = 1; kind < slots; ++kind) {
    at_blue |= vector(tables.reach[blue][kind]) & vector(state.pieces[kind]);
    at_red |= vector(tables.reach[red][kind]) & vector(state.pieces[slots + kind]);
  }
  rests_on = at_blue | at_red | vector(tables.only[red]) | vector(tables.only[blue]);
  bool check = false;
  // One loop for both sides, so that there is one exit to mispredict.
  for (Bitboard aimed = scalar(at_blue | at_red); aimed != 0;) {
    const int from = pop(aimed);
    const Vector legs =
        vector(tables.legs[from][state.captains[1 - state.position.board[from].code() / slots]]);
    rests_on |= legs;
    check |= disjoint(legs, occupancy);
  }
  return check;
}

/// answer() for each command, with the state that changes most kept in registers.
DUCKCHESS_AVX2 void answer_all_avx2(State& state, std::span<const Command> commands,
                                    std::span<Answer> answers) {
  Vector us = vector(state.us);
  Vector them = vector(state.them);
  Vector rests_on = vector(state.verdict.rests_on);
  bool check = state.verdict.check;
  int side = index(state.position.to_move);
  std::fill_n(answers.data(), commands.size(), Answer{});  // All invalid, to begin with.

  for (std::size_t i = 0, count = state.over ? 0 : commands.size(); i < count; ++i) {
    // Adding 2^15 less the limit sets the top bit of a lane that is too large; a negative one has it already.
    const auto lanes = std::bit_cast<std::uint64_t>(commands[i]);
    if (((lanes | (lanes + 0x7FF7'7FF6'7FF7'7FF6)) & 0x8000'8000'8000'8000) != 0) continue;
    const std::uint64_t flat = columns * lanes + (lanes >> 16);
    const auto from = static_cast<std::uint8_t>(flat);
    const auto to = static_cast<std::uint8_t>(flat >> 32);
    const Piece moved = state.position.board[from];
    const Vector source = vector(tables.only[from]);
    const Vector target = vector(tables.only[to]);
    const Vector objections = (source & ~us) | (target & ~(vector(tables.reach[from][slot(moved)]) & ~us)) |
                              (vector(tables.legs[from][to]) & (us | them));
    if (!disjoint(objections, objections)) continue;

    const Piece captured = state.position.board[to];
    const Vector both = source | target;
    const Vector aims = target & vector(tables.reach[state.captains[side ^ 1]][slot(moved)]);
    state.pieces[moved.code()] = scalar(vector(state.pieces[moved.code()]) ^ both);
    state.position.board[to] = moved;
    state.position.board[from] = {};
    us = std::exchange(them, us ^ both) & ~target;
    side ^= 1;
    if (captured) state.pieces[captured.code()] ^= tables.only[to];

    // A captain that moves or is taken is among the squares that the verdict rests on.
    if (!disjoint(both, rests_on | aims)) {
      if (captured.is(Kind::captain)) {
        state.over = true;
        answers[i] = {.moved = moved, .captured = captured, .over = true};
        break;
      }
      state.captains[side ^ 1] = moved.is(Kind::captain) ? to : state.captains[side ^ 1];
      check = find_check(state, us | them, rests_on);
    }
    answers[i] = {.moved = moved, .captured = captured, .check = check};
  }
  state.us = scalar(us);
  state.them = scalar(them);
  state.verdict = {scalar(rests_on), check};
  state.position.to_move = static_cast<Side>(side);
}

DUCKCHESS_AVX2 std::uint64_t count_two_plies_avx2(const State& state) { return count_two_plies(state); }

}  // namespace

constinit const Kernels avx2_kernels{answer_all_avx2, count_two_plies_avx2};

}  // namespace duckchess::engine
#endif
