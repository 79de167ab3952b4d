// The few things that must be true of a position for something to happen in it.
#pragma once

#include <optional>
#include <vector>

#include "rules/board.hpp"
#include "rules/symmetry.hpp"

namespace duckchess {

/// A square, and which piece should stand on it.
struct Role {
  Square square;
  Piece piece;  ///< None stands for any piece but a captain.

  bool suits(Piece other) const { return piece ? other == piece : other && !other.is(Kind::captain); }
};

/// A command, valid or not, to give when it is this side's turn.
struct Cue {
  Command command;
  Side turn;
};

struct Scene {
  std::vector<Role> roles{};
  SquareSet empty{};
  /// Whose turn it should be once all is in place. With cues, the first of them decides.
  std::optional<Side> to_move{};
  /// Whether pieces without a role must give no check.
  bool calm = false;
  std::vector<Cue> cues{};

  // These return false if the scene already says otherwise.
  bool put(Square square, Piece piece);
  bool keep_empty(SquareSet squares);

  SquareSet cast_squares() const;
  std::optional<Side> first_turn() const { return cues.empty() ? to_move : cues.front().turn; }

  /// The scene turned by a symmetry and then shifted, unless that pushes it off the board.
  std::optional<Scene> moved(Symmetry symmetry, int x, int y) const;
};

}  // namespace duckchess
