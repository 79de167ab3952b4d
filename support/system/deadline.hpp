// When to stop: time limits and Ctrl-C.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <functional>

namespace duckchess {

/// From now on SIGINT, SIGTERM and SIGHUP make interrupted() true, and a second SIGINT ends the process.
void catch_interrupts();
bool interrupted();
bool interrupted_by_ctrl_c();

class Stopwatch {
 public:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

class Deadline {
 public:
  static constexpr double endless = 1e9;

  /// One that only an interrupt brings.
  Deadline() = default;
  /// It also passes when `outer` does, which must outlive it.
  explicit Deadline(double seconds_from_now, const Deadline* outer = nullptr)
      : allowed_(seconds_from_now), outer_(outer) {}
  /// `clock` gives the seconds since now.
  Deadline(double seconds_from_now, std::function<double()> clock)
      : clock_(std::move(clock)), allowed_(seconds_from_now) {}

  /// Makes it pass now. Any thread may call this.
  void cancel() { cancelled_ = true; }
  /// Whether it was cancelled, or a signal came. Nothing is then worth waiting for.
  bool cancelled() const { return interrupted() || cancelled_ || (outer_ != nullptr && outer_->cancelled()); }
  double seconds_left() const {
    return std::min(allowed_ - clock_(), outer_ != nullptr ? outer_->seconds_left() : endless);
  }
  bool passed() const { return cancelled() || seconds_left() <= 0; }

 private:
  std::function<double()> clock_ = [watch = Stopwatch()] { return watch.seconds(); };
  double allowed_ = endless;
  std::atomic<bool> cancelled_ = false;
  const Deadline* outer_ = nullptr;
};

}  // namespace duckchess
