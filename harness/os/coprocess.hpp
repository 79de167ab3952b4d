#pragma once

#include <sys/types.h>

#include <optional>

#include "deadline.hpp"
#include "error_pipe.hpp"
#include "launch.hpp"

namespace duckchess {

/// A process that stays alive to answer lines, in the current folder. It and its group are killed when this
/// goes, and it is killed when the thread that started it ends.
class Coprocess {
 public:
  /// Only the launch's arguments and environment count. Throws std::system_error if it cannot be started.
  explicit Coprocess(const Launch& launch);
  Coprocess(const Coprocess&) = delete;
  Coprocess& operator=(const Coprocess&) = delete;
  ~Coprocess();

  /// Sends the requests, and adds what comes back to `replies` until that is as many lines. It writes and
  /// reads at once, so neither side can block the other. If the process ends first, is silent for `patience`
  /// seconds or outlasts the deadline, this says so, and the object is of no more use.
  std::optional<Exit> exchange(std::string_view requests, std::string& replies, double patience,
                               const Deadline& deadline);

 private:
  bool has_ended();
  Exit ending(Ending how);

  Descriptor input_;
  Descriptor output_;
  ErrorPipe errors_;
  pid_t process_ = 0;
  std::optional<int> status_;
};

}  // namespace duckchess
