// The one way to start a process, and to watch it.
#pragma once

#include <poll.h>
#include <sys/types.h>

#include <functional>
#include <optional>
#include <span>

#include "deadline.hpp"
#include "error_pipe.hpp"
#include "launch.hpp"
#include "process_tree.hpp"

namespace duckchess {

/// What a process and its descendants have used. None of it grows while they wait for a CPU on a busy
/// machine.
struct Used {
  double cpu_seconds = 0;
  double waiting_seconds = 0;    ///< During which no thread wanted a CPU.
  double own_seconds = 0;        ///< Spent computing or waiting, however many threads there are.
  std::size_t memory_bytes = 0;  ///< Resident, in the largest process. Once it has ended, the peak.
};

/// A process in a session of its own. It and all that it has started are killed when this goes.
class Child {
 public:
  struct Setup {
    int input;
    int output;
    /// It runs in the new process just before exec(), in this one's memory, so it may only make system
    /// calls. It returns false, with errno set, if it failed.
    std::function<bool()> prepare;
    /// Whether this process has one thread and no other child, and adopts orphans. They then count as well.
    bool is_only_child = false;
  };

  /// Throws std::system_error, with the cause, if the program cannot be started.
  Child(const Launch& launch, const Setup& setup);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Returns when it ends or writes an error, when one of these two is ready, or else after a moment. Gives
  /// whether used() has been brought up to date, which it is many times a second.
  bool wait(std::span<pollfd, 2> others);
  bool has_ended() const { return status_.has_value(); }
  const Used& used() const { return used_; }
  /// What its processes held when it was last measured. Nothing, once it has ended.
  const Usage& latest() const { return latest_; }

  /// Aborts it, and gives it time to print where it is.
  void abort_for_stack();
  /// Kills what is left, and says how it ended.
  Exit stop(Ending how);

 private:
  void look_for_its_end();
  void measure();
  void kill_all();

  ErrorPipe errors_;
  bool is_only_child_;
  pid_t process_;
  Descriptor end_;  // It is ready once the process has ended. Linux has had these since 5.3.
  std::optional<int> status_;
  bool is_gone_ = false;
  Used used_;
  Usage latest_;
  Stopwatch since_measured_;
};

}  // namespace duckchess
