// Turns a crash or a hang of the implementations that are linked in into a failure.
#pragma once

#include "compare/lockstep.hpp"

namespace duckchess {

/// Calls `run` in a child process, which may use `patience` seconds of CPU time, and more if the game is
/// long. What `run` notes in its Whereabouts says which of the subjects crashed, and where in the game.
Run run_isolated_game(const std::function<Run(Whereabouts*)>& run, std::span<const Subject> subjects,
                      const Game& game, double patience);

}  // namespace duckchess
