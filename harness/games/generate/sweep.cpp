#include "sweep.hpp"

#include "games/plan/planner.hpp"
#include "generator.hpp"

namespace duckchess {

Game sweep_game(std::size_t number, Rng& rng) {
  const Piece piece(all_sides[number % 2], all_kinds[number / 2 % all_kinds.size()]);
  const auto x = static_cast<int>(number / 2 / all_kinds.size() % rows);
  // A target that holds the mover's own piece shows nothing, so each round shuffles them to other squares.
  Game game = generate_game(rng, {.commands = 100, .busy = true});
  Board board = Board::of(game, game.commands.size());
  for (int y = 0; y < columns; ++y) {
    const Square from(x, y);
    const auto way = plan(board, {.placements = {{from, piece}}, .to_move = piece.side()}, rng);
    if (!way) continue;
    for (const Command move : *way) board.move(game.commands.emplace_back(move));
    for (const Square to : all_squares) {
      if (!board.allows({from, to})) game.commands.push_back({from, to});
    }
  }
  game.commands.resize(std::min(game.commands.size(), contest_command_limit));
  return game;
}

}  // namespace duckchess
