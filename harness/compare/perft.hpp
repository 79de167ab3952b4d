#pragma once

#include <cstdint>
#include <vector>

#include "duckchess/implementation.hpp"

namespace duckchess {

/// Calls work(item) for 0, 1, 2... below `count` until it returns false, perhaps on several threads.
using ForEach = std::function<void(std::size_t count, const std::function<bool(std::size_t item)>& work)>;

struct Branch {
  Command move;
  std::uint64_t leaves = 0;
};

/// The number of move sequences of length `depth` that begin with each move, in order of move.
/// The depth must be at least 1.
std::vector<Branch> divide(const Player& player, int depth, const ForEach& for_each);

}  // namespace duckchess
