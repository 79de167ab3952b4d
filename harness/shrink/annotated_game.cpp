#include "annotated_game.hpp"

#include <algorithm>
#include <numeric>

#include "plan/planner.hpp"

namespace duckchess {
namespace {

/// The squares that some line uses, whichever piece then stands on its source.
SquareSet stage_of(const std::vector<Line>& script, const Board& board) {
  SquareSet squares;
  for (const Line& line : script) {
    squares |= footprint(board, line.command);
    for (const Kind kind : all_kinds) {
      const Route* const route =
          line.command.on_board() ? geometry().route(kind, line.command.from, line.command.to) : nullptr;
      if (route != nullptr) squares |= route->legs;
    }
  }
  return squares;
}

}  // namespace

std::vector<Line> script_of(const Game& game) {
  std::array<int, square_count> origins{};
  std::iota(origins.begin(), origins.end(), 0);
  Board board = Board::of(game);
  std::vector<Line> script;
  for (const Command command : game.commands) {
    Line& line = script.emplace_back(Line{command, board.to_move(), board.allows(command), false, -1});
    if (!line.valid) continue;
    line.captures = static_cast<bool>(board[command.to]);
    line.piece = origins[command.to.index()] = origins[command.from.index()];
    board.move(command);
  }
  return script;
}

Game perform(const std::optional<Position>& start, const std::vector<Line>& script, Repair repair) {
  Game game{start, {}};
  Board board = Board::of(game);
  const SquareSet stage = stage_of(script, board);
  const auto give = [&](Command command) { board.play(game.commands.emplace_back(command)); };
  const auto wait = [&] {
    std::vector<Command> moves = idle_moves(board, board.occupied() - stage - board.captains(), stage);
    if (moves.empty()) moves = idle_moves(board, board.occupied() - stage, stage);
    if (!moves.empty()) give(moves.front());
  };
  const auto possible = [&](const Line& line) {
    const Route* const route = board.route(line.command);
    return !line.valid || (route != nullptr && board[route->from].is(line.turn) && board.open(*route));
  };

  std::vector<bool> given(script.size());
  for (std::size_t due = 0; due < script.size(); ++due) {
    const Line& line = script[due];
    const bool last = due + 1 == script.size();
    if (given[due] || (!last && !possible(line))) continue;
    if (line.turn != board.to_move() && !board.over() && repair == Repair::hurry) {
      std::size_t other = due;
      while (other + 1 < script.size() && (given[other] || script[other].turn == line.turn)) ++other;
      const bool early = other + 1 < script.size() && !script[other].captures && script[other].valid &&
                         possible(script[other]);
      if (early) give(script[other].command);
      given[other] = early;
    }
    if (line.turn != board.to_move() && !board.over()) wait();
    give(line.command);
  }
  return game;
}

}  // namespace duckchess
