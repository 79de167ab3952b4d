#pragma once

#include <functional>
#include <optional>

#include "child.hpp"

namespace duckchess {

/// A process that stays alive to be talked to. It and all that it has started are killed when this goes, and
/// its group is also killed if this process is. Starting one throws std::system_error if it fails.
class Coprocess {
 public:
  explicit Coprocess(const Launch& launch);

  enum class Heard : std::uint8_t { nothing, something, enough };
  struct Listener {
    /// It is given what the process has written, and is called often even if that is nothing.
    std::function<Heard(std::string_view output)> hear;
    /// How many seconds the process may now be silent for.
    std::function<double()> patience;
    /// If set, a process that stays silent is first aborted, so that it can print where it is.
    bool wants_stack = false;
    std::size_t memory_bytes = SIZE_MAX;  ///< The most that may be resident.
  };

  /// Sends the input, and listens until it has heard enough. It writes and reads at once, so neither side can
  /// block the other. If the process ends first, or is silent for too long, this says so, and the object is
  /// of no more use. When the deadline passes it still waits for what is overdue, which may be a hang.
  std::optional<Exit> exchange(std::string_view input, const Listener& listener, const Deadline& deadline);

  /// Waits for it to end, and gives all that it wrote.
  Exit finish(double seconds, const Deadline& deadline = {});

 private:
  std::string_view send_some(std::string_view input) const;
  std::string_view receive_some(std::span<char> buffer);
  Exit give_up(const Listener& listener);

  Descriptor input_;
  Descriptor output_;
  Descriptor lifeline_;
  bool has_closed_output_ = false;
  std::optional<Child> child_;
};

/// Puts an engine in this process's place, with these as its own descriptors. Throws std::system_error.
[[noreturn]] void become_engine(std::vector<std::string> words, const Descriptor& input,
                                const Descriptor& output);

}  // namespace duckchess
