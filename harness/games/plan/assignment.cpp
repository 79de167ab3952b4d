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
      std::ranges::find(scene.placements, Piece(opponent(piece.side()), Kind::captain), &Placement::piece);
  return captain != scene.placements.end() &&
         geometry().route(piece.kind(), square, captain->square) != nullptr;
}

std::optional<Square> nearest_piece(const Board& board, const Scene& scene, const Placement& placement,
                                    SquareSet free, const std::array<int, 2>& moves, Rng* rng) {
  std::optional<Square> best;
  int best_cost = 0;
  for (const Square square : free) {
    const Piece piece = board[square];
    if (!placement.suits(piece) ||
        (scene.calm && !placement.piece && would_check(scene, piece, placement.square)))
      continue;
    const int distance = geometry().distance(piece.kind(), square, placement.square);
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

std::optional<Assignment> assign_pieces(const Board& board, const Scene& scene, Rng* rng) {
  Assignment assignment{.pieces = std::vector<Square>(scene.placements.size())};
  SquareSet free = board.occupied();
  // First those already in place, then the placements for one kind of piece, then those that any piece can
  // fill.
  const auto round_of = [&](const Placement& placement) {
    if (!placement.piece) return 2;
    return board[placement.square] == placement.piece ? 0 : 1;
  };
  for (int round = 0; round < 3; ++round) {
    for (std::size_t i = 0; i < scene.placements.size(); ++i) {
      const Placement& placement = scene.placements[i];
      if (round_of(placement) != round) continue;
      const SquareSet pool = placement.piece ? free & board.pieces(placement.piece.side()) : free;
      const std::optional<Square> walker =
          round == 0 ? placement.square : nearest_piece(board, scene, placement, pool, assignment.moves, rng);
      if (!walker) return std::nullopt;
      assignment.pieces[i] = *walker;
      assignment.moves[index(board[*walker].side())] +=
          geometry().distance(board[*walker].kind(), *walker, placement.square);
      free -= *walker;
    }
  }
  for (const Side side : all_sides)
    assignment.moves[index(side)] += (free & board.pieces(side) & scene.empty).size();

  assignment.commands = plies(board, assignment.moves);
  const Side turn = assignment.commands % 2 == 0 ? board.to_move() : opponent(board.to_move());
  assignment.commands +=
      (scene.first_turn().value_or(turn) != turn ? 1 : 0) + static_cast<int>(scene.commands.size());
  return assignment;
}

}  // namespace duckchess
