// The run is built backwards from its last position, by taking captures back. The pieces are then walked to
// where it begins.
#include "capture_run.hpp"

#include <algorithm>

#include "games/plan/planner.hpp"

namespace duckchess {
namespace {

/// The pieces of the usual start that are not on the board, and could stand on this square.
std::vector<Piece> absent_pieces(const Position& position, Side side, Square square) {
  const Position usual = start_of({});
  std::vector<Piece> pieces;
  for (const Kind kind : all_kinds) {
    const Piece piece(side, kind);
    if (position.count(piece) < usual.count(piece) && geometry().territory(piece).contains(square))
      pieces.push_back(piece);
  }
  return pieces;
}

/// Takes back one capture by the side that has just moved, and returns it.
std::optional<Command> take_back_capture(Position& position, Rng& rng) {
  constexpr int tries = 100;
  const Board board(position);
  const Side mover = opponent(board.to_move());
  for (int i = 0; i < tries; ++i) {
    const Square to = rng.pick(board.pieces(mover));
    const Square from = rng.pick(geometry().routes(board[to].kind(), to)).to;  // Reach is symmetric.
    const std::vector<Piece> victims = absent_pieces(position, board.to_move(), to);
    if (board[from] || victims.empty() ||
        !board.blockers(*geometry().route(board[to].kind(), from, to)).empty())
      continue;
    position[from] = board[to];
    position[to] = board.over() ? Piece(board.to_move(), Kind::captain) : rng.pick(victims);
    position.to_move = mover;
    return Command{from, to};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Game> game_with_every_capture_in_a_row(Rng& rng) {
  Position position{.to_move = Side::blue};
  position[rng.pick(all_squares)] = {Side::red, Kind::captain};
  std::vector<Command> captures;
  while (const std::optional<Command> capture = take_back_capture(position, rng))
    captures.insert(captures.begin(), *capture);
  if (position.count({}) != start_of({}).count({})) return std::nullopt;

  Scene scene{.to_move = position.to_move};
  for (const Square square : Board(position).occupied()) scene.put(square, position[square]);
  const PlanOptions options{.most_commands = contest_command_limit - captures.size(), .captures = false};
  std::optional<std::vector<Command>> commands = plan(Board::of({}), scene, rng, options);
  if (!commands) return std::nullopt;
  commands->insert(commands->end(), captures.begin(), captures.end());
  return Game{std::nullopt, std::move(*commands)};
}

}  // namespace duckchess
