#pragma once

#include <functional>

#include "duckchess/game.hpp"

namespace duckchess {

/// The reference counts any tree of this depth in a moment.
inline constexpr int deepest_quick_count = 3;

/// The reference's count of the move tree, or nothing once it is out of time. A position that comes again is
/// not counted again, so a bare board can be counted past 2^32.
std::optional<std::uint64_t> count_tree(const Position& position, int depth,
                                        const std::function<bool()>& out_of_time);

}  // namespace duckchess
