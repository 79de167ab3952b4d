// What a Supervisor's own process does for one run.
#pragma once

#include "files.hpp"
#include "launch.hpp"

namespace duckchess {

/// What the two ends of a Supervisor share.
struct Station {
  fs::path folder;
  Descriptor input;
  Descriptor output;
};

/// Runs the process in a new working folder, and leaves neither processes nor files. The run is cancelled as
/// soon as `cancel` can be read from, or is closed.
Exit attend(const Launch& launch, const Station& station, const Descriptor& cancel);

}  // namespace duckchess
