#pragma once

#include <vector>

#include "failure/cause.hpp"

namespace duckchess {

/// Sorts edits into mistakes. One slip often needs several: a misplaced leg refuses some moves, accepts
/// others, and does the same to check.
std::vector<Edits> group_into_mistakes(const Edits& edits);

/// The one kind of piece that all the edits are about, if there is one.
std::optional<Kind> culprit_of(const Edits& edits);

}  // namespace duckchess
