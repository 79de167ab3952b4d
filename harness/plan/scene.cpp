#include "scene.hpp"

#include <algorithm>

namespace duckchess {

bool Scene::put(Square square, Piece piece) {
  const auto there = std::ranges::find(roles, square, &Role::square);
  if (there != roles.end()) return there->piece == piece;
  const bool second_captain = piece.is(Kind::captain) && std::ranges::count(roles, piece, &Role::piece) > 0;
  if (second_captain || empty.contains(square)) return false;
  roles.push_back({square, piece});
  return true;
}

bool Scene::keep_empty(SquareSet squares) {
  if (!(squares & cast_squares()).empty()) return false;
  empty |= squares;
  return true;
}

SquareSet Scene::cast_squares() const {
  SquareSet squares;
  for (const Role& role : roles) squares |= role.square;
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
  for (const Role& role : roles) image.roles.push_back({place(role.square), symmetry(role.piece)});
  if (!fits) return std::nullopt;
  for (const Square square : empty) image.empty |= place(square);
  for (const Cue& cue : cues)
    image.cues.push_back({{place(cue.command.from), place(cue.command.to)}, symmetry(cue.turn)});
  if (to_move) image.to_move = symmetry(*to_move);
  return fits ? std::optional(image) : std::nullopt;
}

}  // namespace duckchess
