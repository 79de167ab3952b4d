// A cause in a player's words. Up and down, left and right are as the board is printed.
#pragma once

#include "diagnose/edited_rules.hpp"

namespace duckchess {

/// One edit, with no capital and no full stop.
std::string sentence_for(const RuleEdit& edit);

/// Fills in what the cause says about this case, and names the rule that the case breaks.
void put_in_words(Cause& cause, Finding& finding);

}  // namespace duckchess
