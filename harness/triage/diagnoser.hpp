#pragma once

#include "oracle.hpp"

namespace duckchess {

/// Finds the mistake in the rules that one bug's wrong answer is put down to, and remembers it. Shrinking is
/// quicker with the mistake in hand, and the explanation tells it.
class Diagnoser {
 public:
  struct Options {
    /// Gives what is known from earlier wrong answers of that build, to add to.
    std::function<Diagnosis&(Variant)> earlier{};
    const Mistake* mistake = nullptr;  ///< The one of those that it has been put down to already.
    bool in_any_field =
        false;  ///< Whether its case may show the same mistake in another field of the answer.
  };

  explicit Diagnoser(Options options) : options_(std::move(options)) {}

  /// The game in which the bug was found. Its other wrong answers save experiments.
  void study_too(const GameScript& asked);

  /// With its cause, if it is a wrong answer that rules could explain, and has none yet.
  Bug with_cause(Bug bug, const Oracle& oracle);

  // These are for a bug that has been given its cause.

  const Mistake* mistake() const { return options_.mistake; }
  /// The failures of a game that the mistake predicts, with no run.
  std::vector<Failure> predicted_in(const Game& game) const;
  /// Those that are put down to the mistake. If there is none, that is all of them.
  std::vector<Failure> of_the_mistake(const Game& game, std::vector<Failure> failures) const;
  /// The mistake's own cases that may stand for one in that field.
  std::vector<Finding> alternatives_to(Field field) const;

 private:
  Options options_;
  std::optional<Game> whole_game_;
  std::optional<Diagnosis> own_;
  Diagnosis* diagnosis_ = nullptr;
};

/// How many of its game's commands it takes to show.
std::size_t commands_needed(const Finding& finding);

/// Whether the cause has edits, and they give this very failure.
bool predicts(const std::optional<Cause>& cause, const Finding& finding);

}  // namespace duckchess
