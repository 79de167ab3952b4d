#pragma once

#include <algorithm>
#include <atomic>

#include "request.hpp"

namespace duckchess {

/// How another process sees that this one is still answering. It begins as zeros, which stand for starting
/// up. Only one thread writes, so that needs no locked instruction.
struct Activity {
  std::atomic<std::uint64_t> requests;
  std::atomic<std::uint64_t> queued;             ///< How many commands the next batch holds.
  std::atomic<int> weight;                       ///< effort_of() the latest request.
  std::atomic<Asks> answered;                    ///< The kinds that it has answered at least once.
  std::array<std::uint64_t, ask_count> by_kind;  ///< To be read once it has ended.
  std::atomic<Ask> latest;
  std::atomic<bool> resting;  ///< Whether it is about other business than a reply.

  void begin_request(Request request) {
    const Ask asked = request.ask;
    weight.store(effort_of(request), relaxed);
    if (requests.load(relaxed) > 0) count_as_answered();
    ++by_kind[static_cast<std::size_t>(asked)];
    latest.store(asked, relaxed);
    resting.store(false, relaxed);
    requests.store(requests.load(relaxed) + 1, relaxed);
    if (asked != Ask::batch) queued.store(asked == Ask::queue ? queued.load(relaxed) + 1 : 0, relaxed);
  }
  void rest() {
    if (requests.load(relaxed) > 0) count_as_answered();
    resting.store(true, relaxed);
  }
  /// How many times the limit for one reply the next may take.
  double effort() const { return std::max(weight.load(), 1) + static_cast<double>(queued) / 1000; }

 private:
  static constexpr auto relaxed = std::memory_order_relaxed;

  void count_as_answered() {
    Asks all = answered.load(relaxed);
    all.add(latest.load(relaxed));
    answered.store(all, relaxed);
  }
};

}  // namespace duckchess
