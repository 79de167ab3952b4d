#include "pond.hpp"

#include <algorithm>
#include <cstdlib>

namespace pond {
namespace {

enum Kind : char { captain = 1, guard, elephant, horse, car, duck, soldier };

bool fits(int kind, int least, int most) {
  switch (kind) {
    case captain:
      return least == 0 && most == 1;
    case guard:
      return least == 1 && most == 1;
    case elephant:
      return least == 2 && most == 2;
    case horse:
      return least == 1 && most == 2;
    case car:
      return least == 0 && most > 0;
    case duck:
      return least == 2 && most == 3;
    default:
      return most == 1;
  }
}

bool reaches(const Board& board, int from, int to) {
  const int dx = to / 9 - from / 9;
  const int dy = to % 9 - from % 9;
  const int most = std::max(std::abs(dx), std::abs(dy));
  if (!fits(std::abs(board.cells[from]), std::min(std::abs(dx), std::abs(dy)), most)) return false;
  const int back =
      9 * std::clamp(dx, -1, 1) + std::clamp(dy, -1, 1);  // The legs lie in a line behind the target.
  for (int leg = 1; leg < most; ++leg) {
    if (board.cells[to - leg * back] != 0) return false;
  }
  return true;
}

}  // namespace

Board Board::start() {
  Board board{{car, horse, elephant, guard, captain, guard, elephant, horse, car}};
  board.cells[18] = board.cells[26] = duck;
  for (int square = 27; square < 36; square += 2) board.cells[square] = soldier;
  for (int square = 0; square < 45; ++square) board.cells[89 - square] = -board.cells[square];
  return board;
}

bool Board::over() const {
  return std::count_if(cells.begin(), cells.end(), [](int cell) { return std::abs(cell) == captain; }) < 2;
}

bool Board::check() const {
  for (int to = 0; to < 90; ++to) {
    for (int from = 0; std::abs(cells[to]) == captain && from < 90; ++from) {
      if (cells[from] * cells[to] < 0 && reaches(*this, from, to)) return true;
    }
  }
  return false;
}

bool Board::allows(int from, int to) const {
  return cells[from] * turn > 0 && cells[to] * turn <= 0 && reaches(*this, from, to);
}

void Board::move(int from, int to) {
  cells[to] = cells[from];
  cells[from] = 0;
  turn = -turn;
}

}  // namespace pond
