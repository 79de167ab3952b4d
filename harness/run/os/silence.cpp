#include "silence.hpp"

#include <algorithm>
#include <fstream>
#include <thread>

namespace duckchess {
namespace {

std::atomic<std::uint64_t> excused_so_far;

/// The part of a core that a thread gets just now.
double share_of_a_core() {
  constexpr double least = 0.1;  // So that a hang is still reported on any machine.
  double load = 0;
  int runnable = 0;
  std::ifstream("/proc/loadavg") >> load >> load >> load >> runnable;
  const int others = std::max(runnable - 1, 1);
  return std::clamp(static_cast<double>(std::thread::hardware_concurrency()) / others, least, 1.0);
}

}  // namespace

bool Silence::outlasts(double seconds) {
  constexpr double shortest_tick = 0.01;
  constexpr double longest_tick = 0.1;  // One that comes later says that the machine stalled.
  if (const double tick = tick_.seconds(); tick >= shortest_tick) {
    tick_ = {};
    counted_ += std::min(tick, longest_tick) * share_of_a_core();
  }
  excused_ = whole_.seconds() > seconds;
  return counted_ > seconds;
}

void Silence::end() {
  excused_so_far += excused_ ? 1 : 0;
  *this = {};
}

std::uint64_t silences_excused() { return excused_so_far; }

}  // namespace duckchess
