#pragma once

#include <cstdint>
#include <vector>

#include "duckchess/implementation.hpp"

namespace duckchess {

struct Branch {
  Command move;
  std::uint64_t leaves = 0;
};

/// The number of move sequences of length `depth` that begin with each move, in order of move.
/// The depth must be at least 1.
std::vector<Branch> divide(const Player& player, int depth, int jobs);

}  // namespace duckchess
