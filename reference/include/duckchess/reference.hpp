#pragma once

#include <vector>

#include "duckchess/game.hpp"

namespace duckchess {

/// The rules on a plain array, written to be read beside the rule book.
class Reference {
 public:
  /// The usual start.
  Reference();
  /// Throws InputError unless the position is well formed.
  explicit Reference(const Position& position);

  Answer play(Command command);
  std::vector<Command> moves() const;
  Position position() const { return position_; }

 private:
  bool allows(Command command) const;
  bool may_land_on(Square to) const;
  bool reaches(Square from, Square to) const;
  bool is_check() const;
  bool is_over() const;

  Position position_;
};

}  // namespace duckchess
