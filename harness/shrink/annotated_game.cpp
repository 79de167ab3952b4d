#include "annotated_game.hpp"

#include <algorithm>
#include <numeric>

#include "games/plan/planner.hpp"

namespace duckchess {
namespace {

/// The squares that some step uses, whichever piece then stands on its source.
SquareSet squares_used(const std::vector<AnnotatedCommand>& annotated, const Board& board) {
  SquareSet squares;
  for (const AnnotatedCommand& step : annotated) {
    squares |= footprint(board, step.command);
    for (const Kind kind : all_kinds) {
      const Route* const route =
          step.command.on_board() ? geometry().route(kind, step.command.from, step.command.to) : nullptr;
      if (route != nullptr) squares |= route->legs;
    }
  }
  return squares;
}

}  // namespace

std::vector<AnnotatedCommand> annotate(const Game& game) {
  std::array<int, square_count> origins{};
  std::iota(origins.begin(), origins.end(), 0);
  Board board = Board::of(game);
  std::vector<AnnotatedCommand> annotated;
  for (const Command command : game.commands) {
    AnnotatedCommand& step =
        annotated.emplace_back(AnnotatedCommand{command, board.to_move(), board.allows(command), false, -1});
    if (!step.valid) continue;
    step.captures = static_cast<bool>(board[command.to]);
    step.piece = origins[command.to.index()] = origins[command.from.index()];
    board.move(command);
  }
  return annotated;
}

Game rebuild(const std::optional<Position>& start, const std::vector<AnnotatedCommand>& annotated) {
  Game game{start, {}};
  Board board = Board::of(game);
  const SquareSet used = squares_used(annotated, board);
  const auto give = [&](Command command) { board.play(game.commands.emplace_back(command)); };
  const auto wait = [&] {
    std::vector<Command> moves = idle_moves(board, board.occupied() - used - board.captains(), used);
    if (moves.empty()) moves = idle_moves(board, board.occupied() - used, used);
    if (!moves.empty()) give(moves.front());
  };
  const auto possible = [&](const AnnotatedCommand& step) {
    const Route* const route = board.route(step.command);
    return !step.valid || (route != nullptr && board[route->from].is(step.turn) && board.open(*route));
  };

  for (const AnnotatedCommand& step : annotated) {
    if (&step != &annotated.back() && !possible(step)) continue;
    if (step.turn != board.to_move() && !board.over()) wait();
    give(step.command);
  }
  return game;
}

}  // namespace duckchess
