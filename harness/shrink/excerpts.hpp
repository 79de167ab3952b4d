// Guesses at what a failure needs, as scenes that can be set up afresh.
#pragma once

#include <span>
#include <vector>

#include "games/plan/scene.hpp"

namespace duckchess {

/// The scene in which the game's commands at these places (in order) do what they did, and in which the
/// squares of `kept` end up as they do in the game.
Scene excerpt(const Game& game, std::span<const std::size_t> places, SquareSet kept = {});

/// Scenes that may be all that the game's last command needs in order to fail, the likeliest first.
/// `about_check` puts first those with the pieces that are aimed at a captain.
std::vector<Scene> likely_excerpts(const Game& game, bool about_check);

/// The scene with any piece as a blocker or a victim, where it had a particular one.
Scene loosened(Scene scene);

}  // namespace duckchess
