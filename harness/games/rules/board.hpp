// A position that can say why: why a command is refused, and who gives check.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "duckchess/game.hpp"
#include "geometry.hpp"

namespace duckchess {

/// The first rule that a command breaks.
enum class Refusal : std::uint8_t {
  none,
  game_over,
  off_board,
  empty_source,
  wrong_side,
  no_movement,
  out_of_reach,
  blocked,
  own_piece,
};

/// A piece that is aimed at the enemy captain. It attacks unless something blocks it.
struct Threat {
  SquareSet blockers;
  const Route* route;
  Side side;

  bool open() const { return blockers.empty(); }
};

/// The position that the game starts from.
Position start_of(const Game& game);

/// The game's first so many commands.
inline Game cut_after(Game game, std::size_t commands) {
  game.commands.resize(commands);
  return game;
}

inline Position with_turn_passed(Position position) {
  position.to_move = opponent(position.to_move);
  return position;
}

/// The position from which the move, which took that piece or none, led to this one.
Position before_move(Position after, Command move, Piece captured);

/// The reference's answers.
std::vector<Answer> right_answers(const Game& game);

class Board {
 public:
  explicit Board(const Position& position);
  /// The game's position after `played` commands.
  static Board of(const Game& game, std::size_t played = 0);

  const Position& position() const { return position_; }
  Piece operator[](Square square) const { return position_[square]; }
  Side to_move() const { return position_.to_move; }
  SquareSet pieces(Side side) const { return pieces_[index(side)]; }
  SquareSet occupied() const { return pieces_[0] | pieces_[1]; }
  bool over() const { return captains_[0].empty() || captains_[1].empty(); }
  /// Assumes that the side still has its captain.
  Square captain(Side side) const { return captains_[index(side)].first(); }
  SquareSet captains() const { return captains_[0] | captains_[1]; }

  /// The route that the piece on the command's source would take, or null.
  const Route* route(Command command) const {
    const Piece piece = command.on_board() ? position_[command.from] : Piece{};
    return piece ? geometry().route(piece.kind(), command.from, command.to) : nullptr;
  }
  SquareSet blockers(const Route& route) const { return route.legs & occupied(); }
  /// Whether the piece on the route's source could take it, if it were its turn.
  bool open(const Route& route) const {
    return blockers(route).empty() && !position_[route.to].is(position_[route.from].side());
  }

  Refusal refusal(Command command) const;
  bool allows(Command command) const { return refusal(command) == Refusal::none; }
  std::vector<Command> moves() const;
  std::size_t move_count() const;

  /// In a finished game, these are the threats against the winner.
  std::vector<Threat> threats() const;
  /// The pieces of this side that reach the square.
  SquareSet attackers(Side side, Square square) const;
  bool attacks(Side side, Square square) const { return !attackers(side, square).empty(); }

  /// Whether that side's captain is attacked. Assumes that the game is not over.
  bool in_check(Side side) const { return attacks(opponent(side), captain(side)); }
  /// Whether, after this valid move, which takes no captain, the mover attacks the enemy captain.
  bool gives_check(Command move) const { return after(move).in_check(opponent(to_move())); }

  /// Makes a move that is known to be valid.
  void move(Command command);
  Board after(Command valid) const {
    Board next = *this;
    next.move(valid);
    return next;
  }
  /// Makes the move if it is valid, and says whether it was.
  bool play(Command command) {
    const bool valid = allows(command);
    if (valid) move(command);
    return valid;
  }

 private:
  Position position_;
  std::array<SquareSet, 2> pieces_;
  std::array<SquareSet, 2> captains_;
};

}  // namespace duckchess
