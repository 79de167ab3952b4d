#include "symmetry.hpp"

#include "board.hpp"

namespace duckchess {

Position Symmetry::operator()(const Position& position) const {
  Position image{.to_move = (*this)(position.to_move)};
  for (const Square square : all_squares) image[(*this)(square)] = (*this)(position[square]);
  return image;
}

Game Symmetry::operator()(const Game& game) const {
  Game image = game;
  if (game.start || flip) image.start = (*this)(start_of(game));
  for (Command& command : image.commands) command = (*this)(command);
  return image;
}

}  // namespace duckchess
