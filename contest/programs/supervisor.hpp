// Outside programs run under a supervisor, one to a core. Input and output are files in memory, so nothing
// can deadlock on a pipe. Many times a second the supervisor adds up the memory, the threads and the files of
// the whole run. It takes the seccomp filter on itself, once, because loading that costs as much as a game.
// Each run then adds only Landlock.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <list>
#include <mutex>
#include <string_view>

#include "child_process.hpp"
#include "support/system/deadline.hpp"
#include "support/system/scratch_folder.hpp"

namespace duckchess {

/// Runs processes, each through a supervisor: a process of its own, which adopts the run's orphans and kills
/// them, even if this one is killed outright.
class Supervisors {
 public:
  /// For so many runs at once, and no more. Construct it while this process has one thread.
  explicit Supervisors(int jobs);
  ~Supervisors();

  /// Takes new supervisors, as one that has run a confined process can run no other kind. Call it while this
  /// process has one thread.
  void start_afresh();

  int jobs() const { return jobs_; }
  /// An empty folder that lasts as long as this object, or until it is removed.
  fs::path new_folder();

  /// Cancels the run when the deadline passes. Throws std::runtime_error if the process cannot be started.
  Exit run(const Invocation& invocation, std::string_view input = {}, const Deadline& deadline = {});

 private:
  class Supervisor;

  int jobs_;
  ScratchFolder scratch_;
  std::atomic<int> folders_ = 0;
  std::mutex mutex_;  // Guards the list.
  std::list<Supervisor> idle_;
};

}  // namespace duckchess
