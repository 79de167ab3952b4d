#pragma once

#include <optional>
#include <vector>

#include "duckchess/game.hpp"

namespace duckchess {

/// Contest-legal games that together show every reachable feature, the broadest first. With `files` there
/// are exactly that many: the first of the full suite, and then generated games. Always the same games.
std::vector<Game> make_suite(std::optional<std::size_t> files = std::nullopt);

}  // namespace duckchess
