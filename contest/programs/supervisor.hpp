#pragma once

#include <sys/types.h>

#include <string_view>

#include "child_process.hpp"
#include "run/os/deadline.hpp"

namespace duckchess {

/// Runs processes one at a time, through a process of its own that adopts their orphans. That process clears
/// up after them, and removes the temporary folder, even if this one is killed outright. It is no sandbox.
///
/// Construct it while this process has one thread. Afterwards any one thread at a time may use it.
class Supervisor {
 public:
  Supervisor();
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor();

  /// A private temporary folder that lasts as long as this object. The name "work" in it is taken.
  const fs::path& folder() const { return shared_.folder; }

  /// Cancels the run when the deadline passes. Throws std::runtime_error if the process cannot be started.
  Exit run(const Launch& launch, std::string_view input = {}, const Deadline& deadline = {});

 private:
  SharedFiles shared_;
  Descriptor socket_;
  pid_t process_ = 0;
};

}  // namespace duckchess
