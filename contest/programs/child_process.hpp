// What a Supervisor's own process does for one run.
#pragma once

#include "invocation.hpp"

namespace duckchess {

/// A run's standard input and output. They are regular files, as on a judge. Nothing can deadlock on them,
/// and a program that flushes every line does not wake its supervisor a thousand times.
struct Streams {
  Descriptor input = Descriptor::in_memory();
  Descriptor output = Descriptor::in_memory();
};

/// Runs the process, and leaves none that it started. The run is cancelled as soon as `cancel` can be read
/// from, or is closed.
Exit run_child(const Invocation& invocation, const Streams& streams, const Descriptor& cancel);

}  // namespace duckchess
