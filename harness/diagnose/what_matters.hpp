// Small experiments on one failure, for when no cause predicts it.
#pragma once

#include "failure/failure.hpp"

namespace duckchess {

/// Changes one thing about the game at a time, and says whether the wrong answer stayed.
std::vector<Note> what_matters(const Finding& finding, const Oracle& oracle);

/// How many of the game's commands it takes to fail in this way, for a failure that does not say.
std::size_t commands_needed(const Finding& finding, const Oracle& oracle);

/// A wrong move list is easier to read, and to replay, as a wrong answer to the move in question.
Finding as_wrong_answer(Finding finding, const Oracle& oracle);

}  // namespace duckchess
