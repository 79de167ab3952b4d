// Edits to the rule book, in a player's words.
#pragma once

#include "diagnose/edited_rules.hpp"

namespace duckchess {

/// A sentence to a line.
std::string mistake_words(Edits edits);

}  // namespace duckchess
