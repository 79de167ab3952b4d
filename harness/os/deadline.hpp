// When to stop: time limits and Ctrl-C.
#pragma once

#include <atomic>
#include <chrono>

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
  /// One that only an interrupt brings.
  Deadline() = default;
  /// It also passes when `outer` does, which must outlive it.
  explicit Deadline(double seconds_from_now, const Deadline* outer = nullptr)
      : allowed_(seconds_from_now), outer_(outer) {}

  /// Makes it pass now. Any thread may call this.
  void cancel() { allowed_ = 0; }

  double seconds_left() const { return allowed_ - watch_.seconds(); }
  bool passed() const {
    return interrupted() || seconds_left() <= 0 || (outer_ != nullptr && outer_->passed());
  }

 private:
  Stopwatch watch_;
  std::atomic<double> allowed_ = 1e9;
  const Deadline* outer_ = nullptr;
};

}  // namespace duckchess
