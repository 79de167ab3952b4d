// What a program answered, beside what some edits to the rule book predict.
#pragma once

#include <deque>

#include "diagnose/edited_rules.hpp"

namespace duckchess {

struct PlayedGame {
  Game game;
  Transcript answers;
};
using PlayedGames = std::span<const PlayedGame>;

/// One answer. The board is the one that the program's own earlier answers lead to, so that a game goes on
/// being evidence after its first wrong answer.
struct Observation {
  Ply ply;
  Answer said;
  const PlayedGame* source;
  std::size_t index;  ///< Of its command.
  Fields wrong;
  Fields predicted;
  /// A wrong check may stand for hundreds of moves, and only the first is news.
  bool repeats;

  Fields surprises() const { return wrong ^ predicted; }
  /// Whether its check says anything about the pieces that are aimed at a captain.
  bool shows_check() const {
    return ply.played && (wrong & (bit_of(Field::validity) | bit_of(Field::over))) == 0;
  }
};

/// The games must outlive it.
class Evidence {
 public:
  Evidence(PlayedGames games, const Edits& edits);
  Evidence(const Evidence&) = delete;
  Evidence& operator=(const Evidence&) = delete;

  /// In the order of the games, and of their commands.
  std::span<const Observation> all() const { return observations_; }
  void predict_by(std::span<const RuleEdit> rules);
  /// How many wrong answers these edits predict by themselves.
  std::size_t predicted_by(std::span<const RuleEdit> rules) const;

 private:
  std::deque<GameState> states_;
  std::vector<Observation> observations_;
};

}  // namespace duckchess
