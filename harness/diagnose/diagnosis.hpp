#pragma once

#include "failure/note.hpp"
#include "shrink/search.hpp"

namespace duckchess {

struct Diagnosis {
  Identity root;  ///< The identity of the mistake behind the failure. Often it is the failure's own.
  std::optional<Note> remark{};  ///< For the reader, where the failing command is not to blame.
};

/// Looks behind a shrunk failure, with a few more runs:
/// - if it needs an earlier invalid command, then refusing a command changes the program's state;
/// - if a square that it involves was vacated, and the program will move a piece from there, that piece
/// lingers;
/// - a wrong check comes from a wrong move rule, if the attacker's capture of the captain is misjudged too;
/// - a refused move comes from a misplaced leg, if it is accepted once the squares around it are clear.
Diagnosis diagnose(const Finding& finding, const Oracle& oracle);

}  // namespace duckchess
