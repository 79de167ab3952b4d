// Paths can be followed only round a loop of bounded length. This is how a claim reaches any length.
#pragma once

#include <llvm/IR/Function.h>

#include <span>

namespace duckchess::proof {

/// For a function that takes an object and then spans. Shows that it is one loop, which counts up to the
/// length of a span, and whose rounds cannot tell which they are: the counter only picks an element of each
/// span, and only the object is carried from one round to the next. Any round then does what the only round
/// does for spans of one element. Throws Undecided, with the line, if the function is written in another way.
void require_alike_rounds(llvm::Function& function, std::span<const std::size_t> element_sizes);

}  // namespace duckchess::proof
