// Hands a search its moves, the likeliest first.
#pragma once

#include "movegen.hpp"

namespace heron {

/// Yields the hint if it is valid, then the evasions when in check, or else the captures and then the quiet
/// moves. A stage is generated only when it is needed. The position must be the same at each call.
class MovePicker {
 public:
  MovePicker(const Position& position, Move hint);

  /// Gives no_move when there are no more.
  Move next();

 private:
  Move take_best();

  const Position& position_;
  Move hint_;
  bool hint_is_due_;
  bool started_ = false;
  Stage stage_;
  MoveList list_;
  int taken_ = 0;
};

}  // namespace heron
