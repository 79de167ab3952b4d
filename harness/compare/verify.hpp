// Compares implementations on every local situation. docs/verification.md says what that establishes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "perft.hpp"
#include "rules/material.hpp"
#include "situations.hpp"

namespace duckchess {

struct Verification {
  static constexpr std::size_t stages = 4;

  /// How many situations each stage compared, for those that were finished or failed. The stages are checks,
  /// commands, surroundings and sequences.
  std::vector<std::uint64_t> situations;
  /// A game on which the subjects differ. Nothing after it was tried.
  std::optional<Game> counterexample;
};

/// Hands some situations to a comparison, until that returns false.
using Situations = std::function<void(const Comparison&)>;
/// Returns a game that shows a difference in one of them, if there is one. Several threads may call it at
/// once.
using SituationCheck = std::function<std::optional<Game>(const Situations&)>;

/// The first three stages.
Verification verify_situations(const SituationCheck& check, const ForEach& for_each, Material material);
/// Adds the last, unless there is a counterexample already.
void verify_sequences(std::span<const Subject> subjects, int perft_depth, const ForEach& for_each,
                      Verification& result);

/// All four. The first subject is the standard for the others.
Verification verify(std::span<const Subject> subjects, int perft_depth, const ForEach& for_each,
                    Material material = Material::any);

}  // namespace duckchess
