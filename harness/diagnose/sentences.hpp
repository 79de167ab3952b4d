// A cause in a player's words.
#pragma once

#include "diagnose/edited_rules.hpp"

namespace duckchess {

/// A sentence to a line.
std::string mistake_words(Edits edits);

/// Fills in what the cause says about this case, and names the rule that the case breaks.
void put_in_words(Cause& cause, Finding& finding);

}  // namespace duckchess
