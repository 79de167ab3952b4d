// From wrong answers to the mistakes behind them. A cause is an edit to the rule book that predicts the
// program's answers, and it is kept only if it also predicts them in new games that were planned to refute
// it.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "mistakes.hpp"
#include "plan/rng.hpp"
#include "shrink/search.hpp"

namespace duckchess {

/// Runs a game on what is under test, and gives its answers as far as they go.
using Transcriber = std::function<Transcript(const Game&)>;

/// A wrong answer that needs more commands than this is not diagnosed.
inline constexpr std::size_t longest_game_studied = 5000;

/// What is known of the wrong answers of one program.
class Diagnosis {
 public:
  explicit Diagnosis(Transcriber transcribe) : transcribe_(std::move(transcribe)) {}

  void add(const Game& game, const Transcript& answers);

  /// If some answers are not predicted, proposes edits afresh, and tests them on the program. Returns whether
  /// it did.
  bool revise(const OutOfTime& out_of_time);

  const Edits& edits() const { return edits_; }

  /// Every wrong answer is put down to one of these. The most telling come first.
  std::vector<Mistake> mistakes() const;

 private:
  using Games = std::vector<const PlayedGame*>;

  const PlayedGame* run(const Game& game);
  bool predicts(const PlayedGame& played) const;
  bool study_surprising_games();
  void run_experiments(const OutOfTime& out_of_time);
  void test_neglected_edits();
  bool keep_what_was_confirmed();

  Transcriber transcribe_;
  Rng rng_{0};
  std::deque<PlayedGame> played_;
  Games studied_;      // The few that edits are proposed from.
  Games waiting_;      // Others with a wrong answer.
  Games experiments_;  // Those that were played after the edits had been proposed.
  Edits edits_;
  bool surprised_ = false;
};

}  // namespace duckchess
