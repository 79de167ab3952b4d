// Calls of the functions of claims.hpp.
#include <llvm/IR/DebugInfoMetadata.h>

#include <map>

#include "alike_rounds.hpp"
#include "machine.hpp"

namespace duckchess::proof {

std::string Machine::text_at(const Word& pointer) {
  std::string text;
  while (const std::uint64_t letter = number(load(Word::of(64, number(pointer) + text.size()), 1)[0]))
    text += static_cast<char>(letter);
  return text;
}

/// Bytes that have cases are compared by those, since those are what later terms are made of.
void Machine::require_equal(const std::string& claim, const Bytes& a, const Bytes& b) {
  Bits firsts;
  Bits seconds;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const bool by_cases = a[i].cases && b[i].cases;
    for (unsigned part = 0; part < (by_cases ? 256 : 8); ++part) {
      firsts.push_back(by_cases ? words.has_value(a[i], part) : words.bits_of(a[i])[part]);
      seconds.push_back(by_cases ? words.has_value(b[i], part) : words.bits_of(b[i])[part]);
    }
  }
  obligations.require_equal(claim, firsts, seconds);
}

/// Each inlined copy of a branch is compared with the first.
void Machine::compare_branches() {
  std::map<std::tuple<const llvm::DIScope*, unsigned, unsigned>, Bits> firsts;
  for (const auto& [instruction, conditions] : branches_) {
    const llvm::DILocation& place = *instruction->getDebugLoc().get();
    const Bits& first =
        firsts.try_emplace({place.getFile(), place.getLine(), place.getColumn()}, conditions).first->second;
    if (first != conditions && first.size() == conditions.size())
      obligations.try_equal("the branch at " + place_of(*instruction) + " may go the same way", conditions,
                            first);
  }
}

std::optional<Word> Machine::call_prover(llvm::StringRef name, const std::vector<Word>& arguments) {
  const auto bytes = [&](std::size_t pointer, std::size_t size) {
    return load(arguments[pointer], number(arguments[size]));
  };
  if (when_ != yes) throw Undecided("a lemma may not branch round what it states");
  if (name == "prover_any_byte") return words.any(8);
  if (name == "prover_any_below")
    return words.resized(words.trailing_zeros(words.any(number(arguments[0]) - 1)), 8);
  if (name == "prover_can_hold") return Word::of(1, obligations.can_hold(is_true(arguments[0])) ? 1 : 0);

  if (name == "prover_assume") {
    obligations.assume(is_true(arguments[0]));
  } else if (name == "prover_require") {
    obligations.require(text_at(arguments[0]), is_true(arguments[1]), arguments[2]);
  } else if (name == "prover_require_equal") {
    const Bytes first = bytes(1, 3);
    require_equal(text_at(arguments[0]), first, bytes(2, 3));
  } else if (name == "prover_settle") {
    obligations.settle();
  } else if (name == "prover_forgive") {
    obligations.forgive();
  } else if (name == "prover_compare_branches") {
    compare_branches();
  } else if (name == "prover_require_alike_rounds") {
    llvm::Function* const function = function_at(arguments[0]);
    if (function == nullptr) throw Undecided("it is not known which function is meant");
    std::vector<std::size_t> element_sizes;
    for (const Word& size : bytes(1, 2)) element_sizes.push_back(number(size));
    require_alike_rounds(*function, element_sizes);
  } else if (name == "prover_show") {
    obligations.show(words.bits_of(words.joined(bytes(0, 1))), is_true(arguments[2]));
  } else if (name == "prover_give_back") {
    given_back = words.bits_of(words.joined(bytes(0, 1)));
  } else {
    return std::nullopt;
  }
  return Word{};
}

}  // namespace duckchess::proof
