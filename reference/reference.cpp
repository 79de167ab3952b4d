#include "duckchess/reference.hpp"

#include <algorithm>

#include "duckchess/text.hpp"
#include "steps.hpp"

namespace duckchess {

using reference::Offset;
using reference::Step;
using reference::steps_of;

namespace {

bool legs_are_empty(const Position& position, Square from, const Step& step) {
  return std::ranges::all_of(step.legs, [&](Offset leg) { return !position[from + leg]; });
}

/// Assumes that the side still has its captain.
Square captain_of(const Position& position, Side side) {
  const auto* const found = std::ranges::find(position.board, Piece(side, Kind::captain));
  return Square::from_index(static_cast<int>(found - position.board.data()));
}

}  // namespace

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
      const Square to = from + step.offset;
      if (may_land_on(to) && legs_are_empty(position_, from, step)) moves.push_back({from, to});
    }
  }
  return moves;
}

/// Whether the command is valid, provided that the game is not over.
bool Reference::allows(Command command) const {
  return command.from.on_board() && position_[command.from].is(position_.to_move) &&
         may_land_on(command.to) && reaches(command.from, command.to);
}

bool Reference::may_land_on(Square to) const { return to.on_board() && !position_[to].is(position_.to_move); }

bool Reference::reaches(Square from, Square to) const {
  const Step* const step = reference::step_by(position_[from].kind(), {to.x - from.x, to.y - from.y});
  return step != nullptr && legs_are_empty(position_, from, *step);
}

/// Whether either side reaches the other's captain, whoever is to move.
bool Reference::is_check() const {
  const Square red_captain = captain_of(position_, Side::red);
  const Square blue_captain = captain_of(position_, Side::blue);
  for (const Square from : all_squares) {
    const Piece piece = position_[from];
    if (piece && reaches(from, piece.side() == Side::red ? blue_captain : red_captain)) return true;
  }
  return false;
}

bool Reference::is_over() const {
  return position_.count({Side::red, Kind::captain}) == 0 ||
         position_.count({Side::blue, Kind::captain}) == 0;
}

}  // namespace duckchess
