#include "board.hpp"

#include "duckchess/reference.hpp"

#include <utility>

namespace duckchess {

Position start_of(const Game& game) {
  static const Position usual = Reference().position();
  return game.start.value_or(usual);
}

Position before_move(Position after, Command move, Piece captured) {
  after[move.from] = std::exchange(after[move.to], captured);
  return with_turn_passed(after);
}

std::vector<Answer> right_answers(const Game& game) {
  Reference reference(start_of(game));
  std::vector<Answer> answers;
  answers.reserve(game.commands.size());
  for (const Command command : game.commands) answers.push_back(reference.play(command));
  return answers;
}

Board::Board(const Position& position) : position_(position) {
  for (const Square square : all_squares) {
    const Piece piece = position[square];
    if (piece) pieces_[index(piece.side())] |= square;
    if (piece.is(Kind::captain)) captains_[index(piece.side())] = square;
  }
}

Board Board::of(const Game& game, std::size_t played) {
  Board board(start_of(game));
  for (std::size_t i = 0; i < played; ++i) board.play(game.commands[i]);
  return board;
}

Refusal Board::refusal(Command command) const {
  if (over()) return Refusal::game_over;
  if (!command.on_board()) return Refusal::off_board;
  if (!position_[command.from]) return Refusal::empty_source;
  if (!position_[command.from].is(to_move())) return Refusal::wrong_side;
  if (command.from == command.to) return Refusal::no_movement;
  const Route* const way = route(command);
  if (way == nullptr) return Refusal::out_of_reach;
  if (!blockers(*way).empty()) return Refusal::blocked;
  return position_[command.to].is(to_move()) ? Refusal::own_piece : Refusal::none;
}

std::vector<Command> Board::moves() const {
  std::vector<Command> moves;
  if (over()) return moves;
  moves.reserve(64);
  for (const Square from : pieces(to_move())) {
    for (const Route& way : geometry().routes(position_[from].kind(), from)) {
      if (open(way)) moves.push_back(way.command());
    }
  }
  return moves;
}

std::size_t Board::move_count() const {
  if (over()) return 0;
  std::size_t count = 0;
  const SquareSet own = pieces(to_move());
  for (const Square from : own) {
    for (const Route& way : geometry().routes(position_[from].kind(), from))
      count += blockers(way).empty() && !own.contains(way.to) ? 1 : 0;
  }
  return count;
}

std::vector<Threat> Board::threats() const {
  std::vector<Threat> threats;
  for (const Side side : all_sides) {
    for (const Square target : captains_[index(opponent(side))]) {
      for (const Square from : pieces(side) & geometry().sources(target)) {
        if (const Route* const way = geometry().route(position_[from].kind(), from, target)) {
          threats.push_back({blockers(*way), way, side});
        }
      }
    }
  }
  return threats;
}

SquareSet Board::attackers(Side side, Square square) const {
  SquareSet squares;
  for (const Square from : pieces(side) & geometry().sources(square)) {
    const Route* const way = geometry().route(position_[from].kind(), from, square);
    if (way != nullptr && blockers(*way).empty()) squares |= from;
  }
  return squares;
}

void Board::move(Command command) {
  const int us = index(to_move());
  const SquareSet target = command.to;
  pieces_[us] = (pieces_[us] - command.from) | target;
  pieces_[1 - us] -= target;
  captains_[1 - us] -= target;
  if (position_[command.from].is(Kind::captain)) captains_[us] = target;
  position_[command.to] = position_[command.from];
  position_[command.from] = {};
  position_.to_move = opponent(to_move());
}

}  // namespace duckchess
