// Tells one piece's own mistake from one that upsets the moves of many.
//
// A wrong start, a wrong edge or a board that is kept wrongly makes every kind of piece go wrong on some
// squares. A slip in one piece's rules makes a step of that piece go wrong wherever it is tried.
#pragma once

#include <map>
#include <set>

#include "diagnose/evidence.hpp"

namespace duckchess {

/// How many times as often something must go wrong, to be blamed.
inline constexpr int contrast = 6;

/// One step of one kind of piece, and what the rules say against it. A car's steps count by their direction.
struct StepCase {
  Kind kind;
  Objections objections;
  int step;  ///< As code_of() gives it.

  auto operator<=>(const StepCase&) const = default;
};

/// Nothing for a move that the rules refuse for a reason that all pieces share.
std::optional<StepCase> step_case_of(const Question& move);

/// The cases in which the program is wrong wherever it is tried, and in a way in which no other kind is.
/// Moves from the `doubtful` squares do not count.
std::map<Kind, std::set<StepCase>> steady_errors_of_lone_kinds(const Evidence& evidence, SquareSet doubtful);

}  // namespace duckchess
