// RapidCheck generators for properties of your own, and printers that show a board when one fails.
#pragma once

#include <rapidcheck.h>

#include <ostream>

#include "duckchess/game.hpp"

namespace duckchess {

// RapidCheck and GoogleTest both find these.
std::ostream& operator<<(std::ostream& out, Piece piece);
std::ostream& operator<<(std::ostream& out, Square square);
std::ostream& operator<<(std::ostream& out, Command command);
std::ostream& operator<<(std::ostream& out, Answer answer);
std::ostream& operator<<(std::ostream& out, const Position& position);  ///< Its FEN, and a board.
std::ostream& operator<<(std::ostream& out, const Game& game);  ///< Its commands, and the board after them.

// These keep to the harness's MATERIAL, and shrink by the edits of the harness's own shrinker.
namespace gen {

/// Sparse and crowded, and now and then finished.
rc::Gen<Position> positions();
/// One of the valid moves. The case is discarded if there is none.
rc::Gen<Command> valid_moves(const Position& position);
/// Valid or not, and some off the board.
rc::Gen<Command> commands(const Position& position);
/// From the usual start and from any position. They grow with RapidCheck's size.
rc::Gen<Game> games();

}  // namespace gen
}  // namespace duckchess
