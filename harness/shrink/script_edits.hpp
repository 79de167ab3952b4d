// The changes that may make a script simpler. Each gives a candidate, and knows nothing of whether that
// fails.
#pragma once

#include "compare/failure/case.hpp"
#include "games/rules/symmetry.hpp"

namespace duckchess {

/// From `first` up to `end`, without that.
struct Stretch {
  std::size_t first;
  std::size_t end;
};

/// The few scripts that most failures come down to, the likeliest first. Each is far shorter than a fuzzer's.
std::vector<Script> likeliest_scripts(const Case& failing);

Script without_games(Script script, Stretch games);

/// The same change is made to all the games but the last, for a failure that only counts them. The boldest is
/// first.
std::vector<Script> with_earlier_games_emptied(const Script& script);

/// What can be left out of a game: each of its requests alone.
std::vector<Stretch> each_request_in(const GameScript& game);

/// The same, less the game's own commands, whose loss would strand those after them. A copy goes with all
/// that is asked of it, and a move with its `undo`.
std::vector<Stretch> questions_in(const GameScript& game);

/// The stretches are in order.
GameScript without_requests(const GameScript& game, std::span<const Stretch> dropped);

/// The first requests give way to the commands that lead straight to where they led.
GameScript straightened(const GameScript& game, std::size_t replaced);

/// How many `play`s follow the game's `position`.
std::size_t opening_plays(const GameScript& game);

/// It begins from the position that so many of those reach.
GameScript begun_after(GameScript game, std::size_t plays);

/// What was asked of that game's first copy becomes a game of its own.
Script with_copy_unfolded(Script script, std::size_t game);

/// Its commands are played one at a time.
GameScript with_batches_unfolded(GameScript game);

/// Those squares are emptied in each game's own start, but for the captains. The first game loses their
/// images under the symmetry.
Script without_pieces(Script script, Stretch squares, Symmetry of_the_first = {});

/// The commands that a game begins with, as a game like any other, and the rest of its requests.
class OpeningOf {
 public:
  explicit OpeningOf(const GameScript& whole);

  const Game& game() const { return game_; }
  GameScript replaced_by(const Game& other) const;

 private:
  Game game_;
  std::vector<Request> before_last_move_;  // What is asked just before a move that is taken back stays there.
  std::vector<Request> rest_;
};

}  // namespace duckchess
