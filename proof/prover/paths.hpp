// Follows every path through a function, and merges the paths wherever they meet.
#pragma once

#include "machine.hpp"

namespace duckchess::proof {

/// Calls a function that takes no arguments, and says whether any path returns. Throws Refuted or Undecided.
bool follow_paths(llvm::Function& function, Machine& machine);

}  // namespace duckchess::proof
