#pragma once

#include <optional>

#include "duckchess/game.hpp"
#include "games/rules/rng.hpp"

namespace duckchess {

/// A contest-legal game that ends with 31 captures in a row, which leave one captain. Most tries fail.
std::optional<Game> game_with_every_capture_in_a_row(Rng& rng);

}  // namespace duckchess
