#include "duckchess/reference.hpp"

#include <algorithm>

#include "duckchess/text.hpp"
#include "steps.hpp"

namespace duckchess {

using reference::Offset;
using reference::Step;
using reference::steps_of;

Reference::Reference() : position_(parse_fen("rnbakabnr/9/d7d/p1p1p1p1p/9/9/P1P1P1P1P/D7D/9/RNBAKABNR w")) {}

Reference::Reference(const Position& position) : position_(position) { require_well_formed(position); }

Answer Reference::play(Command command) {
  if (!allows(command) || is_over()) return {};

  const Piece moved = position_[command.from];
  const Piece captured = position_[command.to];
  position_[command.to] = moved;
  position_[command.from] = {};
  position_.to_move = opponent(position_.to_move);

  const bool over = is_over();
  return {.moved = moved, .captured = captured, .check = !over && is_check(), .over = over};
}

std::vector<Command> Reference::moves() const {
  std::vector<Command> moves;
  if (is_over()) return moves;
  for (const Square from : all_squares) {
    if (!position_[from].is(position_.to_move)) continue;
    for (const Step& step : steps_of(position_[from].kind())) {
      const Command command{from, from + step.offset};
      if (allows(command)) moves.push_back(command);
    }
  }
  return moves;
}

/// Whether the command is valid, provided that the game is not over.
bool Reference::allows(Command command) const {
  return command.from.on_board() && command.to.on_board() && position_[command.from].is(position_.to_move) &&
         !position_[command.to].is(position_.to_move) && reaches(command.from, command.to);
}

bool Reference::reaches(Square from, Square to) const {
  for (const Step& step : steps_of(position_[from].kind())) {
    if (from + step.offset == to) {
      return std::ranges::all_of(step.legs, [&](Offset leg) { return !position_[from + leg]; });
    }
  }
  return false;
}

/// Whether either side reaches the other's captain, whoever is to move.
bool Reference::is_check() const {
  for (const Square captain : all_squares) {
    if (!position_[captain].is(Kind::captain)) continue;
    const Side enemy = opponent(position_[captain].side());
    for (const Square attacker : all_squares) {
      if (position_[attacker].is(enemy) && reaches(attacker, captain)) return true;
    }
  }
  return false;
}

bool Reference::is_over() const {
  return position_.count({Side::red, Kind::captain}) == 0 ||
         position_.count({Side::blue, Kind::captain}) == 0;
}

}  // namespace duckchess
