// What a program answered, beside what some edits to the rule book predict.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "edited_rules.hpp"

namespace duckchess {

struct PlayedGame {
  Game game;
  Transcript answers;
  std::size_t repeated =
      0;  ///< How many of its first commands only repeat an earlier game, and so test nothing new.
};

/// One answer. The board is the one that the program's own earlier answers lead to, so that a game goes on
/// being evidence after its first wrong answer.
struct Observation {
  Ply ply;
  Answer said;
  Prediction prediction;
  const PlayedGame* source;
  std::size_t index;  ///< Of its command.
  /// A check may stand for hundreds of moves, and all but the first few say nothing new about it.
  bool check_is_stale = false;

  /// The first field in which the answer differs from a prediction.
  Field differs_from(const Prediction& other) const;
  Field surprise() const { return differs_from(prediction); }
  bool misnames_mover() const { return said.moved != ply.before->board[ply.command.from]; }
  bool misnames_captured() const { return said.captured != ply.before->board[ply.command.to]; }
};

/// The games must outlive it.
class Evidence {
 public:
  Evidence(std::span<const PlayedGame* const> games, const Edits& edits);
  Evidence(const Evidence&) = delete;
  Evidence& operator=(const Evidence&) = delete;

  /// In the order of the games, and of their commands.
  std::span<const Observation> all() const { return observations_; }
  void add(const RuleEdit& edit);

  /// The first few answers of each game that are not predicted, up to one after which its board is in doubt.
  std::vector<const Observation*> first_surprises() const;

 private:
  void observe_game(const PlayedGame& played, const Edits& edits);

  std::deque<Situation> situations_;
  std::vector<Observation> observations_;
};

}  // namespace duckchess
