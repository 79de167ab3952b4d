// Extends a game towards the features that a coverage still lacks.
#pragma once

#include <span>
#include <vector>

#include "games/coverage/coverage.hpp"
#include "games/rules/board.hpp"
#include "games/rules/rng.hpp"

namespace duckchess {

/// It is greedy while a single command shows something new, and plans a way to a missing feature otherwise.
class FeatureSearch {
 public:
  struct Policy {
    Breadth finest = Breadth::fine;              ///< Finer features only break ties.
    bool captures = true;                        ///< Captains aside: only pursue() ever takes one.
    bool refusals = true;                        ///< Whether to give invalid commands.
    std::size_t length = contest_command_limit;  ///< The game never grows beyond this.
  };

  /// Everything that the search plays is added to `coverage`.
  FeatureSearch(Game game, Coverage& coverage, Rng& rng);

  const Game& game() const { return game_; }
  const Board& board() const { return board_; }
  bool full(const Policy& policy) const { return game_.commands.size() >= policy.length; }

  void play(Command command);
  /// Gives every invalid command that shows something new.
  void refuse(const Policy& policy);
  /// Plays the move that shows most. Unless `regardless`, plays nothing if no move shows anything.
  bool move(const Policy& policy, bool regardless = false);
  /// Heads for one of these features that is near. Returns false if it found no way, and played nothing.
  bool pursue(std::span<const FeatureId> wanted, const Policy& policy);

 private:
  int worth(const Board& board, Command command);
  int prospects(const Board& board, const Policy& policy) const;
  std::pair<Command, int> best_of(const Board& board, std::span<const Command> moves, const Policy& policy);

  Game game_;
  Board board_;
  Coverage& coverage_;
  Rng& rng_;
  std::vector<FeatureId> seen_;
};

}  // namespace duckchess
