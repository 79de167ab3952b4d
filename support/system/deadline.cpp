#include "deadline.hpp"

#include <atomic>
#include <csignal>

namespace duckchess {
namespace {

std::atomic<int> first_signal{0};
std::atomic<long> first_signal_ms{0};

void note_interrupt(int signal) {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const long now = time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
  // Tools such as timeout(1) send one signal twice at once. Only a later one is a person insisting.
  constexpr long insisting_after_ms = 200;
  if (long first = 0; first_signal_ms.compare_exchange_strong(first, now)) {
    first_signal = signal;
  } else if (signal == SIGINT && now - first > insisting_after_ms) {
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

bool interrupted() { return first_signal != 0; }
bool interrupted_by_ctrl_c() { return first_signal == SIGINT; }

}  // namespace duckchess
