#pragma once

#include "diagnose/evidence.hpp"
#include "shrink/search.hpp"

namespace duckchess {

/// Edits to the rule book that predict as many of the wrong answers in these games as it can find. They fit
/// the games, but have not been tested on any other.
Edits propose_edits(PlayedGames games, const OutOfTime& out_of_time);

}  // namespace duckchess
