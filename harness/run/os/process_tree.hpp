// The descendants of this process, which must be single-threaded and a child subreaper.
#pragma once

#include <cstddef>

namespace duckchess {

struct TreeUsage {
  double cpu_seconds = 0;
  std::size_t memory_bytes = 0;  ///< Of the largest process.
  bool runnable = false;         ///< Whether any thread runs, or waits only for a CPU or the disk.
};

TreeUsage measure_descendants();

/// Returns once there are none, including those that left their process group or session.
void kill_descendants();

}  // namespace duckchess
