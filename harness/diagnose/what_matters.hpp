// Small experiments on one failure, for when no cause predicts it.
#pragma once

#include "failure/failure.hpp"

namespace duckchess {

/// Changes one thing about the game at a time, and says whether the wrong answer stayed.
std::vector<Note> what_matters(const Finding& finding, const Oracle& oracle);

}  // namespace duckchess
