// Turns a crash or a hang of the implementations that are linked in into a failure.
#pragma once

#include "failure/failure.hpp"
#include "os/launch.hpp"

namespace duckchess {

/// How a function that run_isolated() ran came not to return.
Failure failure_to_return(const Exit& exit);

/// The same oracle, in a child process. A game may use `patience` seconds of CPU time, and more if it is
/// long.
Oracle isolated(Oracle oracle, double patience = 2);
Run run_isolated_game(const std::function<Run(const Game&)>& run, const Game& game, double patience = 2);

}  // namespace duckchess
