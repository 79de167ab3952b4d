#include "words.hpp"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace duckchess::proof {

Word Word::of(std::span<const Bit> bits) {
  const auto width = static_cast<unsigned>(bits.size());
  if (width > 64 || !std::ranges::all_of(bits, is_constant)) return {width, {bits.begin(), bits.end()}};
  std::uint64_t value = 0;
  for (unsigned i = 0; i < width; ++i) value |= std::uint64_t{bits[i] == yes} << i;
  return of(width, value);
}

bool go_together(const Cases& a, const Cases& b) {
  return std::ranges::equal(a, b, {}, &Case::when, &Case::when);
}

bool keeps_conditions(const Cases& a, const Cases& b) {
  return a.size() == 1 || b.size() == 1 || go_together(a, b);
}

Word Words::any(unsigned width) {
  Bits bits(width);
  std::ranges::generate(bits, [&] { return gates_.input(); });
  return Word::of(bits);
}

Bits Words::bits_of(const Word& word) {
  if (!word.bits.empty()) return word.bits;
  Cases cases = word.cases.value();
  std::uint64_t always_set = cases.empty() ? 0 : UINT64_MAX;
  for (const Case& each : cases) always_set &= each.value;
  std::erase_if(cases, [&](const Case& each) { return each.value == always_set; });
  Bits bits(word.width, no);
  for (unsigned i = 0; i < std::min(word.width, 64U); ++i) {
    if ((always_set >> i & 1) != 0) bits[i] = yes;
    for (const Case& each : cases) {
      if ((each.value >> i & 1) != 0) bits[i] = gates_.either(bits[i], each.when);
    }
  }
  return bits;
}

Bytes Words::bytes_of(const Word& word) {
  const unsigned count = (word.width + 7) / 8;
  if (count == 1) return {resized(word, 8)};
  Bytes bytes;
  for (const Bits bits = bits_of(resized(word, 8 * count)); bytes.size() < count;)
    bytes.push_back(Word::of(std::span(bits).subspan(8 * bytes.size(), 8)));
  return bytes;
}

Word Words::joined(const Bytes& bytes) {
  const auto width = static_cast<unsigned>(8 * bytes.size());
  const auto is_like_the_first = [&](const Word& byte) {
    return byte.cases && go_together(*byte.cases, *bytes[0].cases);
  };
  if (bytes.size() == 1) return bytes[0];
  if (width <= 64 && std::ranges::all_of(bytes, is_like_the_first)) {
    Cases cases = *bytes[0].cases;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      for (std::size_t byte = 1; byte < bytes.size(); ++byte)
        cases[i].value |= (*bytes[byte].cases)[i].value << 8 * byte;
    }
    return {width, {}, cases};
  }
  Bits bits;
  for (const Word& byte : bytes) std::ranges::copy(bits_of(byte), std::back_inserter(bits));
  return Word::of(bits);
}

std::optional<Cases> Words::cases_of(const Word& word) {
  constexpr std::size_t most_unknown = 8;
  if (word.cases) return word.cases;
  std::vector<std::uint32_t> unknown;
  for (const Bit bit : word.bits) {
    if (!is_constant(bit) && std::ranges::count(unknown, node_of(bit)) == 0) unknown.push_back(node_of(bit));
  }
  if (unknown.size() > most_unknown || word.width > 64) return std::nullopt;
  Cases cases;
  for (unsigned choice = 0; choice < 1U << unknown.size(); ++choice) {
    Case each{yes, 0};
    for (std::size_t i = 0; i < unknown.size(); ++i)
      each.when = gates_.both(each.when, Bit{2 * unknown[i] + (~choice >> i & 1)});
    for (unsigned i = 0; i < word.width; ++i) {
      const Bit bit = word.bits[i];
      const bool node_is_set =
          !is_constant(bit) &&
          (choice >> (std::ranges::find(unknown, node_of(bit)) - unknown.begin()) & 1) != 0;
      each.value |= std::uint64_t{node_is_set != is_negated(bit)} << i;
    }
    if (each.when != no) cases.push_back(each);
  }
  return cases;
}

Cases Words::merged(Cases cases) {
  std::ranges::stable_sort(cases, {}, &Case::value);
  Cases result;
  for (const Case& each : cases) {
    if (each.when == no) continue;
    if (result.empty() || result.back().value != each.value) result.push_back({no, each.value});
    result.back().when = gates_.either(result.back().when, each.when);
  }
  if (result.size() == 1) result[0].when = yes;
  return result;
}

Cases Words::combined(const Cases& a, const Cases& b,
                      const std::function<std::uint64_t(Bit, std::uint64_t, std::uint64_t)>& apply) {
  Cases result;
  const bool in_order = go_together(a, b);
  const Cases firsts = keeps_conditions(a, b) ? a : merged(a);
  const Cases seconds = keeps_conditions(a, b) ? b : merged(b);
  for (std::size_t i = 0; i < firsts.size(); ++i) {
    const std::span<const Case> partners = in_order ? std::span(seconds).subspan(i, 1) : std::span(seconds);
    for (const Case& second : partners) {
      const Bit when = gates_.both(firsts[i].when, second.when);
      if (when != no) result.push_back({when, apply(when, firsts[i].value, second.value)});
    }
  }
  return result;
}

Word Words::choose(Bit condition, const Word& then, const Word& otherwise) {
  if (is_constant(condition)) return condition == yes ? then : otherwise;
  if (then.cases && otherwise.cases && then.width > 1) {
    Cases cases;
    for (const auto& [when, value] : merged(*then.cases))
      cases.push_back({gates_.both(condition, when), value});
    for (const auto& [when, value] : merged(*otherwise.cases))
      cases.push_back({gates_.both(~condition, when), value});
    return {then.width, {}, merged(cases)};
  }
  Bits bits = bits_of(then);
  const Bits others = bits_of(otherwise);
  for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = gates_.choose(condition, bits[i], others[i]);
  return Word::of(bits);
}

Word Words::resized(const Word& word, unsigned width, bool is_signed) {
  Word result{width};
  if (!word.bits.empty() || width > 64) {
    result.bits = bits_of(word);
    result.bits.resize(width, is_signed ? result.bits.back() : no);
  }
  if (!word.cases || width > 64) return result;
  for (Case& each : result.cases.emplace(*word.cases))
    each.value =
        (is_signed ? llvm::SignExtend64(each.value, word.width) : each.value) & llvm::maxUIntN(width);
  return result;
}

Bit Words::is_one(const Cases& cases) {
  const std::uint64_t rarer = 2 * std::ranges::count(cases, 1, &Case::value) <= std::ssize(cases) ? 1 : 0;
  Bit is_rarer = no;
  for (const auto& [when, value] : cases)
    is_rarer = value == rarer ? gates_.either(is_rarer, when) : is_rarer;
  return negated_if(rarer == 0, is_rarer);
}

Bit Words::has_value(const Word& word, std::uint64_t value) {
  if (!word.cases) return equal(word.bits, bits_of(Word::of(word.width, value)));
  const Cases cases = merged(*word.cases);
  const auto found = std::ranges::find(cases, value, &Case::value);
  return found != cases.end() ? found->when : no;
}

Word Words::trailing_zeros(const Word& word) {
  Cases cases;
  Bit none_yet = yes;
  for (const Bit bit : bits_of(word)) {
    cases.push_back({gates_.both(none_yet, bit), cases.size()});
    none_yet = gates_.both(none_yet, ~bit);
  }
  cases.push_back({none_yet, word.width});
  return {64, {}, merged(cases)};
}

Word Words::ones(const Word& word) {
  Word count = Word::of(64, 0);
  for (const Bit bit : bits_of(word)) {
    Word more = count;
    for (Case& each : *more.cases) ++each.value;
    count = choose(bit, more, count);
  }
  return count;
}

Bit Words::equal(const Word& word, const Word& number) {
  return number.cases ? has_value(word, number.cases->at(0).value) : equal(bits_of(word), number.bits);
}

Bit Words::equal(const Bits& a, const Bits& b) {
  Bit same = yes;
  for (std::size_t i = 0; i < a.size(); ++i) same = gates_.both(same, ~gates_.differ(a[i], b[i]));
  return same;
}

Bit Words::less(const Bits& a, const Bits& b, bool is_signed) {
  Bit is_less = no;
  for (std::size_t i = 0; i < a.size(); ++i)
    is_less = gates_.choose(gates_.differ(a[i], b[i]), is_signed && i + 1 == a.size() ? a[i] : b[i], is_less);
  return is_less;
}

Bits Words::sum(const Bits& a, const Bits& b, bool subtracts) {
  Bits bits;
  Bit carry = subtracts ? yes : no;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Bit one_is_set = gates_.differ(a[i], subtracts ? ~b[i] : b[i]);
    bits.push_back(gates_.differ(one_is_set, carry));
    carry = gates_.choose(one_is_set, carry, a[i]);
  }
  return bits;
}

Bits Words::product(const Bits& a, const Bits& b) {
  Bits total(a.size(), no);
  for (std::size_t i = 0; i < a.size(); ++i) {
    Bits row = shifted(a, static_cast<int>(i));
    for (Bit& bit : row) bit = gates_.both(bit, b[i]);
    total = sum(total, row);
  }
  return total;
}

Bits Words::shifted(const Bits& bits, int distance, Bit fill) {
  Bits result;
  for (int from = -distance; result.size() < bits.size(); ++from) {
    const Bit outside = from < 0 ? no : fill;
    result.push_back(from >= 0 && from < std::ssize(bits) ? bits[from] : outside);
  }
  return result;
}

}  // namespace duckchess::proof
