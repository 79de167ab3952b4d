// A game with who did what written in, so that moves can be taken out and the rest put back in turn.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rules/board.hpp"

namespace duckchess {

struct Line {
  Command command;
  Side turn;
  bool valid;
  bool captures;
  int piece;  ///< The index of the square on which the mover began the game. -1 for an invalid command.
};

std::vector<Line> script_of(const Game& game);

/// How a side spends a turn on which its next line is not yet due.
enum class Repair : std::uint8_t {
  hurry,  ///< It gives that line early if it can.
  wait,   ///< It makes a waiting move, so the lines keep their order.
};

/// A game in which each side gives its lines in order. Moves that have become invalid are left out, waiting
/// moves repair the turn order, and the last line comes last, on its own side's turn.
Game perform(const std::optional<Position>& start, const std::vector<Line>& script, Repair repair);

}  // namespace duckchess
