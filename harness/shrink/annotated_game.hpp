// A game with who did what written in, so that moves can be taken out and the rest put back in turn.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "games/rules/board.hpp"

namespace duckchess {

struct AnnotatedCommand {
  Command command;
  Side turn;
  bool valid;
  bool captures;
  int piece;  ///< The index of the square on which the mover began the game. -1 for an invalid command.
};

std::vector<AnnotatedCommand> annotate(const Game& game);

/// A game in which each side gives its commands in order. Moves that have become invalid are left out,
/// waiting moves repair the turn order, and the last step comes last, on its own side's turn.
Game rebuild(const std::optional<Position>& start, const std::vector<AnnotatedCommand>& annotated);

}  // namespace duckchess
