#include "bitboard.hpp"

#include <initializer_list>

namespace heron {
namespace {

struct Offset {
  int rows;
  int columns;
};

/// Adds a step in all its eight reflections.
void add_step(Geometry& tables, Kind kind, Square from, Offset step,
              std::initializer_list<Offset> step_legs = {}) {
  for (int reflection = 0; reflection < 8; ++reflection) {
    const auto square_at = [&](Offset offset) {
      if (reflection & 4) offset = {offset.columns, offset.rows};
      const int row = row_of(from) + (reflection & 1 ? -offset.rows : offset.rows);
      const int column = column_of(from) + (reflection & 2 ? -offset.columns : offset.columns);
      return row >= 0 && row < rows && column >= 0 && column < columns ? columns * row + column : -1;
    };
    const Square to = square_at(step);
    if (to < 0) continue;
    tables.reach[kind][from] |= bit(to);
    for (const Offset leg : step_legs) tables.legs[from][to] |= bit(square_at(leg));
  }
}

void add_line(Geometry& tables, Square from, int stride, int length) {
  Bitboard passed = 0;
  for (Square to = from + stride; length > 0; to += stride, --length) {
    tables.reach[car][from] |= bit(to);
    tables.legs[from][to] = passed;
    passed |= bit(to);
  }
}

}  // namespace

Geometry::Geometry() {
  for (Square from = 0; from < squares; ++from) {
    add_step(*this, captain, from, {1, 0});
    add_step(*this, guard, from, {1, 1});
    add_step(*this, elephant, from, {2, 2}, {{1, 1}});
    add_step(*this, horse, from, {2, 1}, {{1, 0}});
    add_step(*this, duck, from, {3, 2}, {{1, 0}, {2, 1}});
    reach[soldier][from] = reach[captain][from] | reach[guard][from];
    add_line(*this, from, columns, rows - 1 - row_of(from));
    add_line(*this, from, -columns, row_of(from));
    add_line(*this, from, 1, columns - 1 - column_of(from));
    add_line(*this, from, -1, column_of(from));
  }
}

const Geometry geometry;

Bitboard attacks_from(Kind kind, Square from, Bitboard targets, Bitboard occupied) {
  Bitboard attacked = 0;
  for (targets &= reach(kind, from); targets;) {
    const Square to = pop_first(targets);
    if (!(legs(from, to) & occupied)) attacked |= bit(to);
  }
  return attacked;
}

Bitboard unblocked(Bitboard sources, Square to, Bitboard occupied) {
  Bitboard found = 0;
  while (sources) {
    const Square from = pop_first(sources);
    if (!(legs(from, to) & occupied)) found |= bit(from);
  }
  return found;
}

}  // namespace heron
