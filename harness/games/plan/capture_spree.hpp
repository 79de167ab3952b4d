#pragma once

#include <array>
#include <vector>

#include "games/rules/board.hpp"

namespace duckchess {

/// Short games from the usual start in which many pieces fall. The game at place n ends with capture number
/// n + 1. Only the `victims` are taken, and the pieces on `spared` are neither moved nor taken.
std::vector<std::vector<Command>> capture_sprees(SquareSet victims, SquareSet spared, std::size_t captures);

}  // namespace duckchess
