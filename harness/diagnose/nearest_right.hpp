#pragma once

#include "compare/failure/failure.hpp"
#include "games/rules/material.hpp"

namespace duckchess {

/// For a wrong answer of an engine, which can be told any position: the nearest one in which the same answer
/// is due, and is given.
std::optional<Note> nearest_right_position(const Finding& finding, const GameOracle& oracle,
                                           Material material);

}  // namespace duckchess
