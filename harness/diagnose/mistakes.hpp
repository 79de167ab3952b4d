// Puts every wrong answer down to one mistake, and finds the games that show each.
#pragma once

#include <vector>

#include "evidence.hpp"

namespace duckchess {

struct Mistake {
  Cause cause;
  /// For each field in which the cause predicts a wrong answer, the earliest one.
  std::vector<Finding> predicted{};
  /// Wrong answers that are put down to it, though nothing predicts them. One of each sort.
  std::vector<Finding> unpredicted{};
  std::vector<Game> surprising_games{};  ///< Every game that has one of those.
};

/// `experiments` are those of the games that were played after the edits had been proposed.
std::vector<Mistake> mistakes_in(std::span<const PlayedGame* const> games,
                                 std::span<const PlayedGame* const> experiments, const Edits& edits);

/// Whether the edits predict that the program fails as it does here.
bool predicts(const Edits& edits, const Game& game, const Failure& failure);

/// The family of rules that a cause breaks, as it shows in this failure. It names only a culprit that was
/// shown.
Rule rule_broken(const Cause& cause, const Finding& finding);

}  // namespace duckchess
