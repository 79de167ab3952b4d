#pragma once

#include "failure/failure.hpp"

namespace duckchess {

/// Looks behind a shrunk failure, with a few more runs:
/// - if it needs an earlier invalid command, then refusing a command changes the program's state;
/// - if a square that it involves was vacated, and the program will move a piece from there, that piece
/// lingers;
/// - a wrong check comes from a wrong move rule, if the attacker's capture of the captain is misjudged too;
/// - a refused move comes from a misplaced leg, if it is accepted once the squares around it are clear.
/// It sets the bug's root, and may add a note.
void diagnose(Bug& bug, const Oracle& oracle);

}  // namespace duckchess
