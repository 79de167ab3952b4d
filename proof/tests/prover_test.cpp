#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstring>

#include "duckchess/text.hpp"
#include "prover/code.hpp"
#include "samples.hpp"

namespace duckchess::proof {
namespace {

const Code& samples() {
  static const Code code(PROOF_BUILD "/tests/samples.bc");
  return code;
}

template <class T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <class Error>
Error error_of(const Code& code, const std::string& lemma, const Effort& effort = {.jobs = 2}) {
  try {
    code.prove(lemma, effort);
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error(lemma + " was proved");
}

bool holds(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

/// Most commands are a short step by a piece of the side to move, so that many are valid.
Example random_example() {
  const auto below = [](int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); };
  Example example;
  Position& position = example.position;
  position.to_move = all_sides[below(2)];
  for (int count = below(60); count > 0; --count)
    position.board[below(square_count)] = {all_sides[below(2)], all_kinds[1 + below(6)]};
  for (const Side side : all_sides) {
    if (side == position.to_move || below(10) > 0)
      position.board[below(square_count)] = {side, Kind::captain};
  }
  const std::vector<Command> moves = Reference(position).moves();
  const auto any_square = [&] { return Square(below(rows + 2) - 1, below(columns + 2) - 1); };
  example.command =
      moves.empty() || below(4) == 0 ? Command{any_square(), any_square()} : *rc::gen::elementOf(moves);
  return example;
}

TEST(Executor, GivesWhatTheNativeCodeGivesForAnyPositionAndCommand) {
  const auto executed = samples().execute("test_played");
  EXPECT_TRUE(rc::check([&] {
    const Example example = random_example();
    RC_LOG() << to_fen(example.position) << ", " << to_string(example.command);
    RC_ASSERT(executed(bytes_of(example)) == bytes_of(played(example)));
  }));
}

TEST(Executor, ComputesAsTheProcessorDoes) {
  const auto executed = samples().execute("test_computed");
  const auto number = rc::gen::oneOf(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()),
                                     rc::gen::element(0U, 1U, 0x7FFF'FFFFU, 0x8000'0000U, 0xFFFF'FFFFU));
  EXPECT_TRUE(rc::check([&] {
    const Operands operands{*number, *number, *number % 32};
    RC_ASSERT(executed(bytes_of(operands)) == bytes_of(computed(operands)));
  }));
}

TEST(Prover, ProvesTheQuickestLemmaAndRefutesItAfterASlip) {
  Code(PROOF_BUILD "/lemmas.bc").prove("start", {});
  const auto refuted = error_of<Refuted>(Code(PROOF_BUILD "/tests/slipped.bc"), "start");
  Example example;
  ASSERT_EQ(refuted.example.size(), sizeof example);
  std::memcpy(&example, refuted.example.data(), sizeof example);
  EXPECT_EQ(example.position.count({Side::blue, Kind::duck}), 5);
  for (const int square : {3, 14, 15, 65, 89})
    EXPECT_EQ(example.position.board[square], Piece(Side::blue, Kind::duck));
}

TEST(Prover, ProvesWhatIsTrue) { EXPECT_NO_THROW(samples().prove("true", {.jobs = 2})); }

TEST(Prover, FindsTheOneInputThatBreaksALemma) {
  const auto byte = [](int value) { return bytes_of(static_cast<std::uint8_t>(value)); };
  const std::vector<std::array<std::string, 3>> rows{
      {"false_for_one_number", "it is false that it is not that", bytes_of(0xD0C5)},
      {"false_in_the_last_case", "it is not the last", byte(199)},
      {"false_in_the_last_bit", "the top bit is clear", byte(128)},
      {"false_after_replacing", "neither is 9", byte(9) + byte(9)},
      {"false_where_branches_differ", "the signs agree", byte(200)},
      {"false_but_for_an_impossible_path", "it is set", byte(5)},
      {"false_in_a_case_that_can_hold", "it is not 4", byte(4)},
      {"prefers", "it is even", byte(77)},
      {"reads_the_next_row", "an index is out of bounds", byte(8)},
      {"has_a_wild_index", "an index is out of bounds", bytes_of(std::uint16_t{321})},
      {"writes_past_the_end", "it writes out of bounds", byte(8)},
      {"lands_in_the_next_object", "a pointer leaves its object", byte(7)},
      {"wraps_round_to_its_own_object", "a pointer leaves its object", byte(7)},
      {"deletes_twice", "it deletes what is deleted already", byte(0)},
      {"deletes_a_variable", "is not as `new` gave it", byte(0)},
      {"leaves_its_span", "aborts", byte(8)},
      {"overflows", "it overflows", bytes_of(INT32_MAX)},
      {"overflows_again_after_that_was_forgiven", "it overflows", bytes_of(INT32_MAX)},
      {"overflows_before_what_is_forgiven", "it overflows", bytes_of(INT32_MAX)},
      {"shifts_too_far", "shifts too far", byte(32)},
      {"throws", "it throws", byte(5)},
      {"reaches_an_unreachable_default", "what is unreachable", byte(2)},
      {"runs_off_the_end_of_a_function", "what is unreachable", byte(2)},
      {"reads_what_was_never_set", "the first is zero", byte(1)},
  };
  for (const auto& [lemma, words, example] : rows) {
    const auto refuted = error_of<Refuted>(samples(), lemma);
    EXPECT_PRED2(holds, refuted.what(), words);
    EXPECT_EQ(refuted.example, example) << lemma;
  }
}

TEST(Prover, AssumesNothingAwayAndNamesTheLine) {
  const std::vector<std::array<std::string, 2>> rows{
      {"assumes_too_much", "an assumption can never hold"},
      {"uses_a_float", "floating-point"},
      {"calls_the_library", "does not know the function `puts`"},
      {"counts_its_calls", "it changes a static variable"},
      {"counts_them_on_the_heap", "it changes a static variable"},
      {"remembers_its_first_input", "a static is first set on just some paths"},
      {"makes_a_pointer_of_a_number", "`inttoptr`"},
      {"never_ends", "a loop may never end"},
  };
  for (const auto& [lemma, words] : rows) {
    const std::string error = error_of<Undecided>(samples(), lemma).what();
    EXPECT_PRED2(holds, error, words);
    EXPECT_TRUE(error.starts_with("proof/tests/samples.cpp:")) << error;
  }
}

TEST(Prover, CarriesAClaimToABatchOfAnyLengthOnlyIfTheRoundsOfItsLoopAreAlike) {
  EXPECT_NO_THROW(samples().prove("adds_all", {}));
  const std::vector<std::array<std::string, 2>> rows{
      {"skips_the_thousandth", "for more than to pick an element"},
      {"counts_in_a_byte", "it does not count from 0"},
      {"stops_after_a_zero", "it may end early"},
      {"adds_the_first_each_time", "for more than to pick an element"},
      {"steps_by_a_byte", "by something else than its elements"},
      {"keeps_a_stale_sum", "something is done outside it"},
      {"remembers_the_last", "it carries more than its counter"},
  };
  for (const auto& [lemma, words] : rows)
    EXPECT_PRED2(holds, error_of<Undecided>(samples(), lemma).what(), words);
}

TEST(Prover, IsUndecidedWhenItsTimeIsUp) {
  EXPECT_PRED2(holds,
               error_of<Undecided>(samples(), "true", {.deadline = Effort::Clock::time_point::min()}).what(),
               "the time ran out");
}

}  // namespace
}  // namespace duckchess::proof
