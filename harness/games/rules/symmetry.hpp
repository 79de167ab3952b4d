// The four ways to turn a game into one that plays alike.
#pragma once

#include <array>

#include "duckchess/game.hpp"

namespace duckchess {

struct Symmetry {
  bool mirror = false;  ///< Left and right change places.
  bool flip = false;    ///< Top and bottom change places, and so do the sides.

  Side operator()(Side side) const { return flip ? opponent(side) : side; }
  Piece operator()(Piece piece) const { return piece ? Piece((*this)(piece.side()), piece.kind()) : piece; }
  Square operator()(Square square) const {
    if (!square.on_board()) return square;
    return {flip ? rows - 1 - square.x : square.x, mirror ? columns - 1 - square.y : square.y};
  }
  Command operator()(Command command) const { return {(*this)(command.from), (*this)(command.to)}; }
  Answer operator()(Answer answer) const {
    return {(*this)(answer.moved), (*this)(answer.captured), answer.check, answer.over};
  }
  Position operator()(const Position& position) const;
  /// A flipped game has a start position, because blue moves first in it.
  Game operator()(const Game& game) const;
};

inline constexpr std::array<Symmetry, 4> all_symmetries{
    {{false, false}, {true, false}, {false, true}, {true, true}}};

}  // namespace duckchess
