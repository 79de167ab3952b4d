#include "assignment.hpp"

#include <algorithm>

namespace duckchess {
namespace {

int plies(const Board& board, const std::array<int, 2>& moves) {
  return std::max({0, 2 * moves[index(board.to_move())] - 1, 2 * moves[index(opponent(board.to_move()))]});
}

/// Whether the piece would be aimed at the scene's enemy captain from this square.
bool would_check(const Scene& scene, Piece piece, Square square) {
  const auto captain =
      std::ranges::find(scene.roles, Piece(opponent(piece.side()), Kind::captain), &Role::piece);
  return captain != scene.roles.end() && geometry().route(piece.kind(), square, captain->square) != nullptr;
}

std::optional<Square> audition(const Board& board, const Scene& scene, const Role& role, SquareSet free,
                               const std::array<int, 2>& moves, Rng* rng) {
  std::optional<Square> best;
  int best_cost = 0;
  for (const Square square : free) {
    const Piece piece = board[square];
    if (!role.suits(piece) || (scene.calm && !role.piece && would_check(scene, piece, role.square))) continue;
    const int distance = geometry().distance(piece.kind(), square, role.square);
    if (distance == Geometry::unreachable) continue;
    std::array<int, 2> with = moves;
    with[index(piece.side())] +=
        distance - (scene.empty.contains(square) ? 1 : 0);  // It had to leave anyway.
    const int cost = 2 * plies(board, with) + distance + (rng != nullptr && distance > 0 ? rng->below(5) : 0);
    if (!best || cost < best_cost) {
      best = square;
      best_cost = cost;
    }
  }
  return best;
}

}  // namespace

std::optional<Casting> cast(const Board& board, const Scene& scene, Rng* rng) {
  Casting casting{.actors = std::vector<Square>(scene.roles.size())};
  SquareSet free = board.occupied();
  // First those already in place, then the roles for one kind of piece, then those that any piece can fill.
  const auto round_of = [&](const Role& role) {
    if (!role.piece) return 2;
    return board[role.square] == role.piece ? 0 : 1;
  };
  for (int round = 0; round < 3; ++round) {
    for (std::size_t i = 0; i < scene.roles.size(); ++i) {
      const Role& role = scene.roles[i];
      if (round_of(role) != round) continue;
      const SquareSet pool = role.piece ? free & board.pieces(role.piece.side()) : free;
      const std::optional<Square> actor =
          round == 0 ? role.square : audition(board, scene, role, pool, casting.moves, rng);
      if (!actor) return std::nullopt;
      casting.actors[i] = *actor;
      casting.moves[index(board[*actor].side())] +=
          geometry().distance(board[*actor].kind(), *actor, role.square);
      free -= *actor;
    }
  }
  for (const Side side : all_sides)
    casting.moves[index(side)] += (free & board.pieces(side) & scene.empty).size();

  casting.commands = plies(board, casting.moves);
  const Side turn = casting.commands % 2 == 0 ? board.to_move() : opponent(board.to_move());
  casting.commands +=
      (scene.first_turn().value_or(turn) != turn ? 1 : 0) + static_cast<int>(scene.cues.size());
  return casting;
}

}  // namespace duckchess
