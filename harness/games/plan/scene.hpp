// The few things that must be true of a position for something to happen in it.
#pragma once

#include <optional>
#include <vector>

#include "games/rules/board.hpp"
#include "games/rules/symmetry.hpp"

namespace duckchess {

/// A square, and which piece should stand on it.
struct Placement {
  Square square;
  Piece piece;  ///< None stands for any piece but a captain.

  bool suits(Piece other) const { return piece ? other == piece : other && !other.is(Kind::captain); }
};

/// A command, valid or not, to give when it is this side's turn.
struct SceneCommand {
  Command command;
  Side turn;
};

struct Scene {
  std::vector<Placement> placements{};
  SquareSet empty{};
  /// Whose turn it should be once all is in place. With commands, the first of them decides.
  std::optional<Side> to_move{};
  /// Whether pieces without a placement must give no check.
  bool calm = false;
  std::vector<SceneCommand> commands{};

  // These return false if the scene already says otherwise.
  bool put(Square square, Piece piece);
  bool keep_empty(SquareSet squares);

  SquareSet filled_squares() const;
  std::optional<Side> first_turn() const { return commands.empty() ? to_move : commands.front().turn; }

  /// The scene turned by a symmetry and then shifted, unless that pushes it off the board.
  std::optional<Scene> moved(Symmetry symmetry, int x, int y) const;
};

}  // namespace duckchess
