// Reads how the code under test died from what its process wrote: a sanitizer's, libFuzzer's or Valgrind's
// report.
#pragma once

#include <string_view>
#include <vector>

#include "compare/failure/failure.hpp"
#include "run/os/launch.hpp"

namespace duckchess {

/// The first stack in the log.
std::vector<Frame> stack_in(std::string_view log);

/// The failure of a process that did not end well, with its signal, stack and log.
Failure failure_of(const Exit& exit);

/// The same for an engine's process, which had `patience` seconds for a reply. Throws std::runtime_error if
/// it was killed from outside.
Failure failure_at_end(const std::string& name, const Exit& exit, double patience);

}  // namespace duckchess
