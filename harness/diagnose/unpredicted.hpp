// What becomes of the wrong answers that no edit predicts.
#pragma once

#include "mistakes.hpp"

namespace duckchess {

/// For a surprise: the move, or the pieces that are aimed at a captain.
std::vector<Question> questions_in_doubt(const Observation& surprise);

/// Puts each surprise down to one of the mistakes, or to a new one that has no edits.
void account_for(std::vector<const Observation*> surprises, std::vector<Mistake>& mistakes);

}  // namespace duckchess
