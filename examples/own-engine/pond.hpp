// A small engine that knows nothing of duckchess.
#pragma once

#include <array>

namespace pond {

/// Squares are 9x + y. A cell holds 0, or 1 to 7 for red's captain to soldier, or their negatives for blue's.
struct Board {
  std::array<int, 90> cells{};
  int turn = 1;

  static Board start();

  bool over() const;
  bool check() const;
  /// Assumes that the game is not over.
  bool allows(int from, int to) const;
  void move(int from, int to);
};

}  // namespace pond
