// From wrong answers to the mistakes behind them. A mistake is stated only if it is a few plain edits to the
// rule book, and those predicted every answer in new games that had no part in choosing them.
//
// proposal.cpp looks for the edits, experiments.cpp plans games that could refute them, and grouping.cpp
// sorts them into mistakes. unexplained.cpp sorts the wrong answers that no edit predicts.
#pragma once

#include <functional>

#include "diagnose/mistake.hpp"
#include "games/rules/rng.hpp"
#include "shrink/search.hpp"

namespace duckchess {

/// Runs a game on what is under test, and gives its answers as far as they go.
using Transcriber = std::function<Transcript(const Game&)>;

/// A wrong answer that needs more commands than this is not diagnosed.
inline constexpr std::size_t longest_game_studied = 5000;

/// What is known of the wrong answers of one program. Given time enough, it depends on the games alone.
class Diagnosis {
 public:
  explicit Diagnosis(Transcriber transcribe) : transcribe_(std::move(transcribe)) {}

  void add(const Game& game, Transcript answers);
  /// If some answers are news, proposes edits afresh and tests them on the program. Returns whether it did.
  bool revise(const OutOfTime& out_of_time);

  /// Those of all the mistakes that are stated.
  const Edits& edits() const { return edits_; }
  /// Every wrong answer is put down to one of these. They last until the next revision.
  const std::vector<Mistake>& mistakes() const { return mistakes_; }
  /// For each failure of the game, the mistake that it is put down to, or null.
  std::vector<const Mistake*> causes_of(const Game& game, const std::vector<Failure>& failures) const;

 private:
  bool run_experiments(const Edits& edits, const OutOfTime& out_of_time);
  Edits keep_those_that_hold(std::vector<Mistake>& mistakes) const;
  void find_cases(const OutOfTime& out_of_time);
  void add_cases(const PlayedGame& played);

  Transcriber transcribe_;
  Rng rng_{0};
  std::vector<PlayedGame> games_;
  Edits edits_;
  std::vector<Mistake> mistakes_;
  std::size_t games_with_news_ = 0;
};

}  // namespace duckchess
