#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>

#include "deadline.hpp"
#include "error_pipe.hpp"
#include "launch.hpp"

namespace duckchess {

/// A process that stays alive to be talked to. It and its group are killed when this
/// goes, and it is killed when the thread that started it ends. Starting one throws std::system_error if it
/// fails.
class Coprocess {
 public:
  explicit Coprocess(const Launch& launch);
  /// A copy of this process, which must have one thread, calls the function and then exits.
  explicit Coprocess(const std::function<void()>& body);
  Coprocess(const Coprocess&) = delete;
  Coprocess& operator=(const Coprocess&) = delete;
  ~Coprocess();

  enum class Heard : std::uint8_t { nothing, something, enough };
  struct Listener {
    /// It is given what the process has written, and is called often even if that is nothing.
    std::function<Heard(std::string_view output)> hear;
    /// How many seconds the process may now be silent for.
    std::function<double()> patience;
    /// If set, a process that stays silent is first aborted, so that a sanitizer can print where it is.
    bool wants_stack = false;
  };

  /// Sends the input, and listens until it has heard enough. It writes and reads at once, so neither side can
  /// block the other. If the process ends first, or is silent for too long, this says so, and the object is
  /// of no more use. When the deadline passes it still waits for what is overdue, which may be a hang.
  std::optional<Exit> exchange(std::string_view input, const Listener& listener, const Deadline& deadline);

  /// Waits for it to end, and gives all that it wrote.
  Exit finish(double seconds, const Deadline& deadline = {});

 private:
  void start(const std::string& name, const std::function<void()>& body);
  bool has_ended();
  void abort_for_stack();
  Exit ending(Ending how);

  Descriptor input_;
  Descriptor output_;
  ErrorPipe errors_;
  pid_t process_ = 0;
  std::optional<int> status_;
};

}  // namespace duckchess
