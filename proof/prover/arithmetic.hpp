// What LLVM's integer instructions compute.
#pragma once

#include <llvm/IR/Instructions.h>

#include "words.hpp"

namespace duckchess::proof {

struct Computed {
  Word value;
  Bit poison = no;  ///< Where it overflows as it says that it does not, divides by zero, or shifts too far.
};

/// For a binary operator or a comparison. Gives nothing if it cannot be expressed.
std::optional<Computed> compute(const llvm::Instruction& instruction, const Word& a, const Word& b,
                                Gates& gates);

}  // namespace duckchess::proof
