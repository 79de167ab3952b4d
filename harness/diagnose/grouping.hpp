// Sorts edits into mistakes.
#pragma once

#include "diagnose/mistake.hpp"

namespace duckchess {

/// One slip often needs several edits: a wrong entry in a table takes one step away and adds another. Groups
/// that are too many to be read as one mistake are left out.
std::vector<Mistake> plain_mistakes_in(const Edits& edits);

}  // namespace duckchess
