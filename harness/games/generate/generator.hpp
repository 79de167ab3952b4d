// Long, mostly valid games, mixed with near misses.
#pragma once

#include <array>
#include <optional>

#include "games/coverage/coverage.hpp"
#include "games/rules/board.hpp"
#include "games/rules/rng.hpp"
#include "positions.hpp"

namespace duckchess {

struct GameOptions {
  std::size_t commands = contest_command_limit;
  bool off_board = false;  ///< Whether commands may name squares off the board, which the contest's never do.
  bool busy = false;       ///< For benchmarks: a quarter invalid, nearly all pieces kept, and no end.
  /// If set, the game spends part of its length on features that this lacks, and adds those it shows.
  Coverage* steer_by = nullptr;
};

/// Gives commands one at a time. Each generator has a temperament of its own, drawn at random with some
/// tactics switched off altogether, because a bug that one mix hides another shows (swarm testing).
/// At least 60% of its commands are valid, unless the side to move has no move at all.
class Generator {
 public:
  /// `options.commands` is how many will be asked for; it decides when the game may end.
  Generator(Rng& rng, const GameOptions& options);

  /// The command to give next on this board. The caller plays it.
  Command next(const Board& board);

 private:
  enum class Tactic : std::uint8_t { wander, capture, aim, block, approach, repeat, retreat, count };
  enum class Miss : std::uint8_t {
    blocked,
    near,
    own_piece,
    wrong_side,
    no_movement,
    vacated,
    habit,
    anywhere,
    off_board,
    count
  };

  /// One side's squares as a list, from which a random one is much quicker to draw than from a set.
  class Roster {
   public:
    void update(SquareSet now);
    bool empty() const { return size_ == 0; }
    Square pick(Rng& rng) const { return squares_[rng.below(size_)]; }

   private:
    SquareSet listed_;
    std::array<Square, square_count> squares_;
    std::array<int, square_count> places_{};
    int size_ = 0;
  };

  Command valid_move(const Board& board);
  bool serves(Tactic tactic, const Board& board, const Route& route) const;
  bool acceptable(const Board& board, Command move) const;
  std::optional<Command> near_miss(const Board& board);
  Command attempt(Miss miss, const Board& board);
  Square pick_piece(const Board& board, Side side);
  const Route& pick_route(const Board& board, Square from);

  Rng& rng_;
  std::array<int, static_cast<int>(Tactic::count)> tactics_{};
  std::array<int, static_cast<int>(Miss::count)> misses_{};
  std::array<int, all_kinds.size()> liking_{};  // By kind.
  int miss_percent_;
  int fewest_pieces_;
  std::size_t length_;
  std::size_t end_from_;  // From this command on, it goes for a captain.

  std::array<Roster, 2> rosters_;
  std::size_t given_ = 0;
  std::size_t invalid_ = 0;
  std::array<std::optional<Command>, 2> last_moves_;
};

/// Appends `options.commands` commands to the game.
void extend_game(Game& game, Rng& rng, const GameOptions& options);

Game generate_game(Rng& rng, const GameOptions& options);

}  // namespace duckchess
