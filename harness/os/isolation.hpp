#pragma once

#include <functional>
#include <string>

#include "launch.hpp"

namespace duckchess {

/// Survives a function that crashes or hangs, by running it in a child process. The exit's output is what the
/// function returned, if it did. The caller must have no other threads. Throws std::runtime_error if it was
/// the machine that stopped it.
Exit run_isolated(const std::function<std::string()>& work, double cpu_seconds);

}  // namespace duckchess
