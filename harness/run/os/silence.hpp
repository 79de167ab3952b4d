#pragma once

#include <cstdint>

#include "deadline.hpp"

namespace duckchess {

/// How long a process has kept this one waiting, less what the machine accounts for: time in which this
/// process was not run either, and the share of the time that went to others when more threads wanted a core
/// than there are cores.
class Silence {
 public:
  /// It must be asked several times in a tenth of a second.
  bool outlasts(double seconds);
  /// The process has been heard from.
  void end();

 private:
  Stopwatch whole_;
  Stopwatch tick_;
  double counted_ = 0;
  bool excused_ = false;
};

/// How many silences have outlasted their limit by the clock, but not once the machine's part was taken off.
std::uint64_t silences_excused();

}  // namespace duckchess
