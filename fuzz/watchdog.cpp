#include "watchdog.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "channel/channel.hpp"

namespace duckchess::fuzz {
namespace {

constexpr int ticks_a_second = 10;  // A timer that runs on costs no system call for each input.
std::atomic<int> ticks_allowed;
std::atomic<int> ticks;

void tick(int /*signal*/) {
  constexpr int timed_out = 70;  // As libFuzzer has it.
  if (++ticks <= ticks_allowed) return;
  [[maybe_unused]] const auto written = write(STDERR_FILENO, hang_notice.data(), hang_notice.size());
  _exit(timed_out);
}

}  // namespace

void start_watchdog(double cpu_seconds) {
  ticks_allowed = static_cast<int>(cpu_seconds * ticks_a_second);
  std::signal(SIGVTALRM, tick);
  const timeval interval{0, 1'000'000 / ticks_a_second};
  const itimerval timer{interval, interval};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

void feed_watchdog() { ticks.store(0, std::memory_order_relaxed); }

}  // namespace duckchess::fuzz
