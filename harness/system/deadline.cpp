#include "deadline.hpp"

#include <atomic>
#include <csignal>

namespace duckchess {
namespace {

std::atomic<bool> was_interrupted{false};
std::atomic<long> first_interrupt_ms{0};

void note_interrupt(int signal) {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const long now = time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
  // Tools such as timeout(1) send one signal twice at once. Only a later one is a person insisting.
  if (!was_interrupted.exchange(true)) {
    first_interrupt_ms = now;
  } else if (signal == SIGINT && now - first_interrupt_ms > 200) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
}

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, note_interrupt) == SIG_IGN && signal == SIGHUP)
      std::signal(SIGHUP, SIG_IGN);  // nohup
  }
}

bool interrupted() { return was_interrupted; }

}  // namespace duckchess
