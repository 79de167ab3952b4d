#include "arithmetic.hpp"

#include <llvm/IR/Operator.h>

namespace duckchess::proof {
namespace {

using llvm::APInt;
using llvm::Instruction;

bool forbids_wrap(const Instruction& instruction, bool is_signed) {
  return llvm::isa<llvm::OverflowingBinaryOperator>(instruction) &&
         (is_signed ? instruction.hasNoSignedWrap() : instruction.hasNoUnsignedWrap());
}

/// Gives nothing for poison.
std::optional<APInt> on_numbers(const Instruction& instruction, const APInt& a, const APInt& b) {
  if (const auto* const comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction))
    return APInt(1, llvm::ICmpInst::compare(a, b, comparison->getPredicate()));
  if ((instruction.isIntDivRem() && b.isZero()) || (instruction.isShift() && b.uge(a.getBitWidth())))
    return std::nullopt;
  const auto unless = [](bool is_poison, const APInt& value) {
    return is_poison ? std::nullopt : std::optional(value);
  };
  using Operation = APInt (APInt::*)(const APInt&, bool&) const;
  const auto wrapping = [&](Operation as_signed, Operation as_unsigned) {
    bool wraps_signed = false;
    bool wraps_unsigned = false;
    static_cast<void>((a.*as_signed)(b, wraps_signed));
    const APInt value = (a.*as_unsigned)(b, wraps_unsigned);
    return unless((wraps_signed && forbids_wrap(instruction, true)) ||
                      (wraps_unsigned && forbids_wrap(instruction, false)),
                  value);
  };
  const bool is_exact = llvm::isa<llvm::PossiblyExactOperator>(instruction) && instruction.isExact();
  const bool too_large = a.isMinSignedValue() && b.isAllOnes();
  // clang-format off
  switch (instruction.getOpcode()) {
    case Instruction::Add:  return wrapping(&APInt::sadd_ov, &APInt::uadd_ov);
    case Instruction::Sub:  return wrapping(&APInt::ssub_ov, &APInt::usub_ov);
    case Instruction::Mul:  return wrapping(&APInt::smul_ov, &APInt::umul_ov);
    case Instruction::Shl:  return wrapping(&APInt::sshl_ov, &APInt::ushl_ov);
    case Instruction::LShr: return unless(is_exact && b.ugt(a.countr_zero()), a.lshr(b));
    case Instruction::AShr: return unless(is_exact && b.ugt(a.countr_zero()), a.ashr(b));
    case Instruction::UDiv: return unless(is_exact && !a.urem(b).isZero(), a.udiv(b));
    case Instruction::SDiv: return unless(too_large || (is_exact && !a.srem(b).isZero()), a.sdiv(b));
    case Instruction::URem: return a.urem(b);
    case Instruction::SRem: return unless(too_large, a.srem(b));
    case Instruction::And:  return a & b;
    case Instruction::Or:   return a | b;
    case Instruction::Xor:  return a ^ b;
    default:                return std::nullopt;
  }
  // clang-format on
}

class Arithmetic {
 public:
  Arithmetic(const Instruction& instruction, Gates& gates) : instruction_(instruction), gates_(gates) {}

  std::optional<Computed> run(const Word& a, const Word& b) {
    constexpr std::size_t most_pairs = 30'000;
    // Bits suit what works on each bit alone, and a test for equality, unless the cases are there already.
    const bool is_by_bit =
        instruction_.isBitwiseLogicOp() || instruction_.isShift() || llvm::ICmpInst::isEquality(predicate());
    const std::optional<Cases> first = is_by_bit ? a.cases : words_.cases_of(a);
    const std::optional<Cases> second = is_by_bit ? b.cases : words_.cases_of(b);
    if (first && second) {
      if (keeps_conditions(*first, *second) ||
          (!instruction_.isBitwiseLogicOp() && first->size() * second->size() <= most_pairs))
        return on_cases(a.width, *first, *second);
    }
    return instruction_.isShift() ? shift(words_.bits_of(a), b)
                                  : on_bits(words_.bits_of(a), words_.bits_of(b));
  }

 private:
  llvm::CmpInst::Predicate predicate() const {
    const auto* const comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction_);
    return comparison != nullptr ? comparison->getPredicate() : llvm::CmpInst::BAD_ICMP_PREDICATE;
  }

  Computed on_cases(unsigned width, const Cases& a, const Cases& b) {
    Computed result{{llvm::isa<llvm::ICmpInst>(instruction_) ? 1 : width}};
    result.value.cases = words_.combined(a, b, [&](Bit when, std::uint64_t first, std::uint64_t second) {
      const std::optional<APInt> value = on_numbers(instruction_, APInt(width, first), APInt(width, second));
      if (!value) result.poison = gates_.either(result.poison, when);
      return value ? value->getZExtValue() : 0;
    });
    if (result.value.width == 1)
      result.value = Word::of(Bits{words_.is_one(*result.value.cases)});
    else if (!keeps_conditions(a, b))
      result.value.cases = words_.merged(*result.value.cases);
    return result;
  }

  std::optional<Computed> shift(const Bits& bits, const Word& distance) {
    const auto width = static_cast<unsigned>(bits.size());
    const Bits all = words_.bits_of(distance);
    const std::optional<Cases> distances = words_.cases_of(words_.resized(distance, std::min(width, 8U)));
    if (instruction_.hasPoisonGeneratingFlags() || !distances) return std::nullopt;
    const Bit fill = instruction_.getOpcode() == Instruction::AShr ? bits.back() : no;
    Computed result{Word::of(Bits(width, no)),
                    ~words_.less(all, words_.bits_of(Word::of(width, width)), false)};
    for (const auto& [when, value] : words_.merged(*distances)) {
      const int up = (instruction_.getOpcode() == Instruction::Shl ? 1 : -1) * static_cast<int>(value);
      result.value = words_.choose(when, Word::of(Words::shifted(bits, up, fill)), result.value);
    }
    return result;
  }

  Bits add_or_multiply(const Bits& a, const Bits& b) {
    return instruction_.getOpcode() == Instruction::Mul
               ? words_.product(a, b)
               : words_.sum(a, b, instruction_.getOpcode() == Instruction::Sub);
  }

  /// It wraps if it gives something else at twice the width.
  Computed wrapping(const Bits& a, const Bits& b) {
    const Bits bits = add_or_multiply(a, b);
    Computed result{Word::of(bits)};
    for (const bool is_signed : {false, true}) {
      const auto wide = [&](const Bits& narrow) {
        return words_.bits_of(words_.resized(Word::of(narrow), 2 * narrow.size(), is_signed));
      };
      if (forbids_wrap(instruction_, is_signed))
        result.poison =
            gates_.either(result.poison, ~words_.equal(add_or_multiply(wide(a), wide(b)), wide(bits)));
    }
    return result;
  }

  Bit compared(const Bits& a, const Bits& b) {
    using llvm::ICmpInst;
    const auto how = predicate();
    if (ICmpInst::isEquality(how)) return how == ICmpInst::ICMP_EQ ? words_.equal(a, b) : ~words_.equal(a, b);
    const bool swaps = ICmpInst::isGT(how) || ICmpInst::isLE(how);
    const Bit is_less = words_.less(swaps ? b : a, swaps ? a : b, ICmpInst::isSigned(how));
    return ICmpInst::isStrictPredicate(how) ? is_less : ~is_less;
  }

  std::optional<Computed> on_bits(Bits a, const Bits& b) {
    const unsigned operation = instruction_.getOpcode();
    if (operation == Instruction::ICmp) return Computed{Word::of(Bits{compared(a, b)})};
    if (operation == Instruction::Add || operation == Instruction::Sub || operation == Instruction::Mul)
      return wrapping(a, b);
    if (!instruction_.isBitwiseLogicOp()) return std::nullopt;
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (operation == Instruction::And) a[i] = gates_.both(a[i], b[i]);
      if (operation == Instruction::Or) a[i] = gates_.either(a[i], b[i]);
      if (operation == Instruction::Xor) a[i] = gates_.differ(a[i], b[i]);
    }
    return Computed{Word::of(a)};
  }

  const Instruction& instruction_;
  Gates& gates_;
  Words words_{gates_};
};

}  // namespace

std::optional<Computed> compute(const Instruction& instruction, const Word& a, const Word& b, Gates& gates) {
  if (instruction.isBitwiseLogicOp() && instruction.hasPoisonGeneratingFlags()) return std::nullopt;
  return Arithmetic(instruction, gates).run(a, b);
}

}  // namespace duckchess::proof
