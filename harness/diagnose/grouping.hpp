// Sorts edits, and the wrong answers that no edit predicts, into mistakes.
#pragma once

#include <bitset>

#include "diagnose/evidence.hpp"

namespace duckchess {

/// The part of a program that a wrong answer points to.
enum class Area : std::uint8_t { moves_and_check, names, the_end, everything };

/// What one wrong field says about where to look.
struct Clue {
  Clue(const Ply& ply, Field wrong);

  Field field;
  Area area = Area::moves_and_check;
  std::vector<Question> questions;  ///< The move, or the pieces that are aimed at a captain.
  bool imagined_check;

  bool involves(Kind kind) const;
};

struct Mistake {
  Cause cause;
  Area area;
  std::vector<Finding> findings{};  ///< The earliest in each field.

  bool may_cause(const Clue& clue) const;
  /// A piece that moves in a way that is not understood also gives checks that seem to come from nowhere.
  bool may_imagine(const Clue& clue) const {
    return clue.imagined_check && !cause.edits && area == Area::moves_and_check;
  }
};

/// One slip often needs several edits: a wrong entry in a table takes one step away and adds another. Groups
/// that are too many to be read as one mistake are left out.
std::vector<Mistake> plain_mistakes_in(const Edits& edits);

/// The squares whose first piece never moves, though it is told to, and is not taken for itself as a target
/// either; no one rule does both. And those that hold a piece too many until something has moved there or
/// away.
SquareSet odd_at_start(const Evidence& evidence);

/// A mistake with no edits for each piece that the surprises are sure to involve, and for each area that has
/// others.
std::vector<Mistake> unexplained_mistakes(const Evidence& evidence);

}  // namespace duckchess
