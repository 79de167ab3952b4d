// How each piece moves: the rule book's table of offsets and legs.
#pragma once

#include <vector>

#include "duckchess/vocabulary.hpp"

namespace duckchess::reference {

struct Offset {
  int x;
  int y;
  bool operator==(const Offset&) const = default;
};

struct Step {
  Offset offset;
  std::vector<Offset> legs;  ///< Squares that must be empty, nearest first, as offsets from the piece.
};

inline Square operator+(Square square, Offset offset) { return {square.x + offset.x, square.y + offset.y}; }

std::array<std::vector<Step>, all_kinds.size()> steps_by_kind();

inline const std::vector<Step>& steps_of(Kind kind) {
  static const auto by_kind = steps_by_kind();
  return by_kind[index(kind)];
}

/// The same steps, by their offset. Null where there is none.
using StepsByOffset = std::array<std::array<const Step*, 2 * rows>, 2 * rows>;
std::array<StepsByOffset, all_kinds.size()> steps_by_offset();

inline const Step* step_by(Kind kind, Offset offset) {
  static const auto by_offset = steps_by_offset();
  return by_offset[index(kind)][rows + offset.x][rows + offset.y];
}

}  // namespace duckchess::reference
