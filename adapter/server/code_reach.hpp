// Which blocks of the code under test have run. Only a copy that clang has instrumented has any.
#pragma once

#include <span>
#include <string>

namespace duckchess {

/// Sets the byte of each block that has run, as far as there is room.
void mark_blocks_reached(std::span<char> marks);

/// A line for each block, in the same order. It holds the block's places in the source as "/a.cpp:12", the
/// innermost call first, with a tab after each.
std::string places_of_blocks();

}  // namespace duckchess
