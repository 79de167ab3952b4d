// A mistake, and the wrong answers that may be put down to it.
#pragma once

#include "diagnose/steady_errors.hpp"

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
  /// Beside a mistake that upsets many pieces, only these are sure to be its own.
  std::set<StepCase> steady_errors{};
  bool only_refuses = false;        ///< Whether all its wrong moves are refusals, and it has some.
  std::vector<Finding> findings{};  ///< The earliest in each field.

  bool may_cause(const Clue& clue) const;
  /// For a clue that it may cause.
  bool is_shown_by(const Clue& clue) const;
  /// A piece that moves in a way that is not understood also gives checks that seem to come from nowhere.
  bool may_imagine(const Clue& clue) const {
    return clue.imagined_check && !cause.edits && area == Area::moves_and_check && !only_refuses;
  }
};

}  // namespace duckchess
