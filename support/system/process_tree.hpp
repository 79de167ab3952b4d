// A process and all that it has started, as /proc shows them.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <vector>

namespace duckchess {

/// The process first, and then its descendants. It must be this one, or younger.
std::vector<pid_t> process_tree(pid_t root);

struct Usage {
  std::vector<pid_t> processes{};
  double cpu_seconds = 0;
  std::size_t memory_bytes = 0;         ///< Of the largest process.
  std::size_t summed_memory_bytes = 0;  ///< A page that several share counts for each.
  std::size_t threads = 0;
  bool runnable = false;  ///< Whether any thread runs, or waits only for a CPU or the disk.
};

Usage usage_of(const std::vector<pid_t>& processes);

/// For a process that has one thread and is a child subreaper: all those below it.
std::vector<pid_t> descendants();
/// Returns once there are none, including those that left their process group or session.
void kill_descendants();

}  // namespace duckchess
