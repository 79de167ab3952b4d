// Loops over a batch. All of them do the same with a batch of one, but only the first treats every element
// alike.
#include <cstring>
#include <span>

#include "claims.hpp"

namespace duckchess::proof {
namespace {

using Numbers = std::span<const unsigned>;

// NOLINTBEGIN(modernize-loop-convert): the prover knows only a loop with a counter.
void add_all(unsigned& sum, Numbers numbers) {
  for (std::size_t i = 0; i < numbers.size(); ++i) sum += numbers[i];
}

void skip_the_thousandth(unsigned& sum, Numbers numbers) {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i != 999) sum += numbers[i];
  }
}

void count_in_a_byte(unsigned& sum, Numbers numbers) {
  for (std::uint8_t i = 0; i < numbers.size(); ++i) sum += numbers[i];  // NOLINT
}

void stop_after_a_zero(unsigned& sum, Numbers numbers) {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] == 0) break;
    sum += numbers[i];
  }
}

void add_the_first_each_time(unsigned& sum, Numbers numbers) {
  for (std::size_t i = 0; i < numbers.size(); ++i) sum += numbers[0];
}

void step_by_a_byte(unsigned& sum, Numbers numbers) {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    unsigned number = 0;
    std::memcpy(&number, reinterpret_cast<const char*>(numbers.data()) + i, sizeof number);
    sum += number;
  }
}

void keep_a_stale_sum(unsigned& sum, Numbers numbers) {
  const unsigned first = sum;
  for (std::size_t i = 0; i < numbers.size(); ++i) sum = first + numbers[i];
}

void remember_the_last(unsigned& sum, Numbers numbers) {
  unsigned last = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    sum += numbers[i] ^ last;
    last = numbers[i];
  }
}
// NOLINTEND(modernize-loop-convert)

}  // namespace

extern "C" {
void lemma_adds_all() { require_alike_rounds(add_all); }
void lemma_skips_the_thousandth() { require_alike_rounds(skip_the_thousandth); }
void lemma_counts_in_a_byte() { require_alike_rounds(count_in_a_byte); }
void lemma_stops_after_a_zero() { require_alike_rounds(stop_after_a_zero); }
void lemma_adds_the_first_each_time() { require_alike_rounds(add_the_first_each_time); }
void lemma_steps_by_a_byte() { require_alike_rounds(step_by_a_byte); }
void lemma_keeps_a_stale_sum() { require_alike_rounds(keep_a_stale_sum); }
void lemma_remembers_the_last() { require_alike_rounds(remember_the_last); }
}

}  // namespace duckchess::proof
