#pragma once

#include <chrono>
#include <functional>
#include <string>

namespace duckchess::proof {

/// What the prover may spend on a lemma, and who watches it.
struct Effort {
  using Clock = std::chrono::steady_clock;

  unsigned jobs = 1;
  Clock::time_point deadline = Clock::time_point::max();
  /// Hears how many of a claim's questions have been begun, from one thread at a time.
  std::function<void(const std::string& claim, std::size_t begun, std::size_t count)> progress =
      [](auto&&...) {};

  bool is_late() const { return Clock::now() > deadline; }
};

}  // namespace duckchess::proof
