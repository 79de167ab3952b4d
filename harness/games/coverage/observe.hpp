// Which features a command shows. One counts only where it alone decides the answer: a refusal must have a
// single cause, a check a single attacker, and a denied check no check beside it.
#pragma once

#include <vector>

#include "features.hpp"
#include "games/rules/board.hpp"

namespace duckchess {

/// Appends the features of a command that is given on this board. Some may be unreachable ones, if the game
/// did not begin at the usual start.
void observe(const Board& before, Command command, std::vector<FeatureId>& features);

/// The features of every command, with repeats, and those of the game as a whole.
std::vector<FeatureId> observe(const Game& game);

}  // namespace duckchess
