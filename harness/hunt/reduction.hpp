#pragma once

#include <span>

#include "programs/judging.hpp"
#include "shrink/search.hpp"

namespace duckchess {

/// shrink() for an outside program. The result holds under the program's real limits: if a shorter game that
/// timed out under the shrinker's tighter ones does not, the finding comes back as it was.
Finding reduce(const Finding& finding, Referee& referee, const Deadline& deadline,
               std::span<const Game> known);

}  // namespace duckchess
