// What a report says of a cause, beside one case of it.
#pragma once

#include "diagnose/edited_rules.hpp"

namespace duckchess {

/// Fills in what the cause says about this case, and names the rule that the case breaks.
void put_in_words(Cause& cause, Finding& finding);

}  // namespace duckchess
