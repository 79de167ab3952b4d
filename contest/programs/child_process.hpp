// What a Supervisor's own process does for one run.
#pragma once

#include "run/os/files.hpp"
#include "run/os/launch.hpp"

namespace duckchess {

/// What the two ends of a Supervisor share.
struct SharedFiles {
  fs::path folder;
  Descriptor input;
  Descriptor output;
};

/// Runs the process in a new working folder, and leaves neither processes nor files. The run is cancelled as
/// soon as `cancel` can be read from, or is closed.
Exit run_child(const Launch& launch, const SharedFiles& shared, const Descriptor& cancel);

}  // namespace duckchess
