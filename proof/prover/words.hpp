// Integers and addresses, as terms.
#pragma once

#include <functional>
#include <optional>

#include "gates.hpp"

namespace duckchess::proof {

struct Case {
  Bit when;
  std::uint64_t value;
};
using Cases = std::vector<Case>;

/// A word has bits, or cases, or both. Cases suit a word with few values, such as a square: a table that it
/// indexes costs a gate for each entry that is set. At most one case holds, and one does unless an
/// obligation has failed.
struct Word {
  unsigned width = 0;
  Bits bits{};  ///< The lowest first.
  std::optional<Cases> cases{};

  static Word of(unsigned width, std::uint64_t value) { return {width, {}, Cases{{yes, value}}}; }
  static Word of(std::span<const Bit> bits);
};
/// Words of 8 bits, the lowest first.
using Bytes = std::vector<Word>;

class Words {
 public:
  explicit Words(Gates& gates) : gates_(gates) {}

  /// A word of new inputs.
  Word any(unsigned width);

  Bits bits_of(const Word& word);
  Bytes bytes_of(const Word& word);
  Word joined(const Bytes& bytes);
  /// Nothing unless it has cases, or so few unknown bits that all their values can be listed.
  std::optional<Cases> cases_of(const Word& word);
  /// One for each value, in order.
  Cases merged(Cases cases);
  /// Applies a function to each pair of values that can go together.
  Cases combined(const Cases& a, const Cases& b,
                 const std::function<std::uint64_t(Bit when, std::uint64_t, std::uint64_t)>& apply);

  Word choose(Bit condition, const Word& then, const Word& otherwise);
  Word resized(const Word& word, unsigned width, bool is_signed = false);
  /// For cases of 0 and 1. It is made from those of which there are fewer.
  Bit is_one(const Cases& cases);
  Bit has_value(const Word& word, std::uint64_t value);
  // These counts have 64 bits.
  Word trailing_zeros(const Word& word);
  Word ones(const Word& word);

  /// The second is a number.
  Bit equal(const Word& word, const Word& number);
  Bit equal(const Bits& a, const Bits& b);
  Bit less(const Bits& a, const Bits& b, bool is_signed);
  Bits sum(const Bits& a, const Bits& b, bool subtracts = false);
  Bits product(const Bits& a, const Bits& b);
  /// Towards the high bits for a positive distance. `fill` comes in at the top.
  static Bits shifted(const Bits& bits, int distance, Bit fill = no);

 private:
  Gates& gates_;
};

/// Whether the two have the same conditions, so that their values go together in order.
bool go_together(const Cases& a, const Cases& b);
/// Whether combining the two needs no new condition.
bool keeps_conditions(const Cases& a, const Cases& b);

}  // namespace duckchess::proof
