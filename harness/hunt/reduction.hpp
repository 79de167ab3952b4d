#pragma once

#include <span>

#include "programs/judging.hpp"
#include "shrink/search.hpp"

namespace duckchess {

/// shrink() for an outside program. A timeout is chased under tight limits, and then confirmed under the real
/// ones. Returns nothing if it does not repeat there.
std::optional<Finding> reduce(const Finding& finding, Referee& referee, const Deadline& deadline,
                              std::span<const Game> known);

}  // namespace duckchess
