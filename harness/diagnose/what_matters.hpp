// Small experiments on one failure, for when no cause predicts it.
#pragma once

#include "compare/failure/failure.hpp"

namespace duckchess {

/// Changes one thing about the game at a time, and adds to the evidence what the wrong answer needs: later
/// commands, an earlier invalid one, or certain pieces.
void find_what_matters(Cause& cause, const Finding& finding, const GameOracle& oracle);

}  // namespace duckchess
