// Counts the move tree.
#pragma once

#include "position.hpp"

namespace heron {

/// A large tree is split between two threads. The position is left as it was.
std::uint64_t perft(Position& position, int depth);

}  // namespace heron
