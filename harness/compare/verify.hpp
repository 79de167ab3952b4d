// Compares implementations on every local situation. docs/verification.md says what that establishes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "duckchess/implementation.hpp"

namespace duckchess {

inline constexpr std::size_t verification_stages = 4;

struct Verification {
  struct Stage {
    std::string name;  ///< What it counts, in the plural.
    std::uint64_t situations = 0;
  };
  std::vector<Stage> stages;  ///< Those that were finished or failed.
  /// A game on which the subjects differ. Nothing after it was tried.
  std::optional<Game> counterexample;
};

/// The first subject is the standard for the others.
Verification verify(std::span<const Subject> subjects, int perft_depth, int jobs);

}  // namespace duckchess
