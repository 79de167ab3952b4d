// Survives an implementation that crashes or hangs, by running it in a child process.
#pragma once

#include <functional>
#include <string>
#include <variant>

#include "failure/failure.hpp"

namespace duckchess {

/// What `work` returned, or how it crashed or ran out of CPU time. The caller must have no other threads.
/// Throws std::runtime_error if it was the machine that stopped it.
std::variant<std::string, Failure> run_isolated(const std::function<std::string()>& work, double cpu_seconds);

/// The same oracle, with a crash or a hang as one more failure. A game may use `patience` seconds of CPU
/// time, and more if it is long.
Oracle isolated(Oracle oracle, double patience = 2);

}  // namespace duckchess
