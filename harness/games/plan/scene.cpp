#include "scene.hpp"

#include <algorithm>

namespace duckchess {

bool Scene::put(Square square, Piece piece) {
  const auto there = std::ranges::find(placements, square, &Placement::square);
  if (there != placements.end()) return there->piece == piece;
  const bool second_captain =
      piece.is(Kind::captain) && std::ranges::count(placements, piece, &Placement::piece) > 0;
  if (second_captain || empty.contains(square)) return false;
  placements.push_back({square, piece});
  return true;
}

bool Scene::keep_empty(SquareSet squares) {
  if (!(squares & filled_squares()).empty()) return false;
  empty |= squares;
  return true;
}

SquareSet Scene::filled_squares() const {
  SquareSet squares;
  for (const Placement& placement : placements) squares |= placement.square;
  return squares;
}

std::optional<Scene> Scene::moved(Symmetry symmetry, int x, int y) const {
  bool fits = true;
  const auto place = [&](Square square) {
    if (!square.on_board()) return square;
    const Square shifted(symmetry(square).x + x, symmetry(square).y + y);
    fits = fits && shifted.on_board();
    return shifted.on_board() ? shifted : square;
  };
  Scene image{.calm = calm};
  for (const Placement& placement : placements)
    image.placements.push_back({place(placement.square), symmetry(placement.piece)});
  if (!fits) return std::nullopt;
  for (const Square square : empty) image.empty |= place(square);
  for (const SceneCommand& given : commands)
    image.commands.push_back({{place(given.command.from), place(given.command.to)}, symmetry(given.turn)});
  if (to_move) image.to_move = symmetry(*to_move);
  return fits ? std::optional(image) : std::nullopt;
}

}  // namespace duckchess
