// Small lemmas, most of them false or undecidable, and the functions of samples.hpp on any inputs.
#include "samples.hpp"

#include <cstdio>
#include <span>
#include <stdexcept>

#include "inputs.hpp"

namespace duckchess::proof {
namespace {

template <class T>
T any_shown() {
  const T value = any_value<T>();
  show(value);
  return value;
}

template <class T>
void give_back(const T& value) {
  prover_give_back(&value, sizeof value);
}

int square(int number) { return number * number; }
const std::array<int, 3> made_before_main{square(1), square(2), square(3)};

int worth_of(Side side) {
  switch (side) {
    case Side::red:
      return 1;
    case Side::blue:
      return 2;
  }
}

}  // namespace

extern "C" {

void test_played() {
  const Example example{{{any_below(12) - 1, any_below(11) - 1}, {any_below(12) - 1, any_below(11) - 1}},
                        AnyPosition(true).position};
  show(example);
  give_back(played(example));
}

void test_computed() {
  const Operands operands{any_value<std::uint32_t>(), any_value<std::uint32_t>(), any_below(32)};
  show(operands);
  give_back(computed(operands));
}

void lemma_true() {
  const auto set = any_shown<std::uint16_t>();
  int count = 0;
  for (std::uint64_t rest = set; rest != 0; rest &= rest - 1) count += std::countr_zero(rest) < 16 ? 1 : 0;
  require("a loop counts the bits", count == std::popcount(set));
  require("each side has a worth", worth_of(all_sides[set & 1]) == 1 + (set & 1));
  const int index = any_below(3);
  require("a table is made before main", made_before_main[index] == square(index + 1));
}

void lemma_false_for_one_number() {
  require("it is not that", any_shown<std::uint32_t>() * 77 != 0xD0C5 * 77);
}

void lemma_false_in_the_last_case() {
  const std::uint8_t number = any_below(200);
  show(number);
  require("it is not the last", number != 199, {number});
}

void lemma_false_in_the_last_bit() {
  const auto number = any_shown<std::uint8_t>();
  require_equal("the top bit is clear", number, static_cast<std::uint8_t>(number == 128 ? 0 : number));
}

void lemma_false_after_replacing() {
  const auto [a, b] = any_shown<std::array<std::uint8_t, 2>>();
  assume(a == b);
  require_equal("they are equal", a, b);
  require("neither is 9", b != 9);
}

void lemma_false_where_branches_differ() {
  const auto sign = [](std::uint8_t number) { return number == 200 ? square(2) : square(3); };
  const auto number = any_shown<std::uint8_t>();
  const int first = sign(number);
  const int second = sign(number | 1);
  compare_branches();
  require("the signs agree", first == second);
}

void lemma_false_but_for_an_impossible_path() {
  std::vector<int> numbers(1);
  const bool is_five = any_shown<std::uint8_t>() == 5;
  const bool is_not = !is_five;
  if (is_five && is_not) numbers[0] = 1;
  require("it is set", (numbers[0] == 1) | is_not);
}

void lemma_prefers() {
  const auto number = any_value<std::uint8_t>();
  show(number, number == 77);
  require("it is even", number % 2 == 0);
}

void lemma_reads_the_next_row() {
  static constexpr int table[2][8]{};
  const auto index = any_shown<std::uint8_t>();
  assume(index <= 8);
  require("it is zero", table[0][index] == 0);
}

void lemma_has_a_wild_index() {
  static constexpr int table[8]{};
  const auto [index, key] = any_shown<std::array<std::uint16_t, 2>>();
  show(key);
  require("it is zero", table[key == 321 ? index : 0] == 0);
}

void lemma_writes_past_the_end() {
  std::vector<int> numbers(8);
  const auto index = any_shown<std::uint8_t>();
  assume(index <= 8);
  *(numbers.data() + index) = 1;
}

void lemma_lands_in_the_next_object() {
  const std::vector<std::uint8_t> first(1);
  const std::vector<std::uint8_t> second(1);
  const bool is_far = any_shown<std::uint8_t>() == 7;
  require("it is zero", *(first.data() + (is_far ? 1L << 32 : 0)) == second[0]);
}

void lemma_wraps_round_to_its_own_object() {
  const std::vector<int> numbers(1);
  const bool is_far = any_shown<std::uint8_t>() == 7;
  require("it is zero", *(numbers.data() + (is_far ? 1L << 62 : 0)) == 0);
}

void lemma_deletes_twice() {
  show(std::uint8_t{0});
  const int* const number = new int(1);
  delete number;
  delete number;  // NOLINT
}

void lemma_deletes_a_variable() {
  show(std::uint8_t{0});
  const int number = 1;
  const int* const pointer = &number;
  delete pointer;  // NOLINT
}

void lemma_makes_a_pointer_of_a_number() {
  const int number = 0;
  const std::uintptr_t next = reinterpret_cast<std::uintptr_t>(&number) + (1L << 32);
  require("it is zero", *reinterpret_cast<const int*>(next) == 0);  // NOLINT
}

void lemma_leaves_its_span() {
  static constexpr std::array<int, 16> table{};
  const auto index = any_shown<std::uint8_t>();
  assume(index <= 8);
  require("it is zero", std::span(table).first(8)[index] == 0);
}

void lemma_overflows() { require("the next is not the least", any_shown<std::int32_t>() + 1 != INT32_MIN); }

void lemma_overflows_again_after_that_was_forgiven() {
  const auto number = any_shown<std::int32_t>();
  const int next = known_to_be_safe([&] { return number + 1; });
  require("it is the same", number + 1 == next);
}

void lemma_overflows_before_what_is_forgiven() {
  const int next = any_shown<std::int32_t>() + 1;
  require("it is the same", known_to_be_safe([&] { return next; }) == next);
}

void lemma_shifts_too_far() {
  const auto distance = any_shown<std::uint8_t>();
  assume(distance <= 32);
  require("a bit is left", (1U << distance) != 0);
}

void lemma_throws() {
  if (any_shown<std::uint8_t>() == 5) throw std::runtime_error("five");
}

void lemma_reaches_an_unreachable_default() {
  const auto number = any_shown<std::uint8_t>();
  assume(number <= 2);
  int half = 0;
  switch (number) {
    case 0:
      half = 1;
      break;
    case 1:
      half = 2;
      break;
    default:
      __builtin_unreachable();
  }
  require("it is set", half != 0);
}

void lemma_runs_off_the_end_of_a_function() {
  const auto number = any_shown<std::uint8_t>();
  assume(number <= 2);
  require("it has a worth", worth_of(static_cast<Side>(number)) != 0);
}

void lemma_reads_what_was_never_set() {
  std::array<std::uint8_t, 2> bytes;  // NOLINT
  const std::uint8_t index = any_below(2);
  show(index);
  bytes[index] = 0;
  require("the first is zero", bytes[0] == 0);  // NOLINT
}

void lemma_false_in_a_case_that_can_hold() {
  const auto number = any_shown<std::uint8_t>();
  assume(number < 5);
  require("it cannot be 5", !can_hold(number == 5));
  if (!can_hold(number == 4)) return;
  require("it is not 4", number != 4);
}

void lemma_assumes_too_much() {
  const auto number = any_shown<std::uint8_t>();
  assume(number < 3);
  assume(number > 3);
  require("anything holds", false);
}

void lemma_uses_a_float() { require("it is small", any_shown<std::uint8_t>() * 0.5 < 128); }

void lemma_calls_the_library() { std::puts("hello"); }

void lemma_counts_its_calls() {
  static int calls = 0;
  require("it is not the thousandth", ++calls != 1000);
}

void lemma_counts_them_on_the_heap() {
  static std::vector<int> calls(1);
  require("it is not the thousandth", ++calls[0] != 1000);
}

void lemma_remembers_its_first_input() {
  const auto number = any_shown<std::uint8_t>();
  const auto first = [&] {
    static const std::uint8_t remembered = number;
    return remembered;
  };
  require("it is this one", number == 0 || first() == number);
}

void lemma_never_ends() {
  for (auto number = any_shown<std::uint8_t>(); number != 0; number += 2) {
  }
}

}  // extern "C"

}  // namespace duckchess::proof
