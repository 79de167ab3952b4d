// The passes that throw the game away, and plan a new one from the usual start.
#pragma once

#include <span>

#include "plan/rng.hpp"
#include "search.hpp"

namespace duckchess {

/// For a check that is wrongly reported: walks the blocked threats away, to see whether they were bystanders.
void dismiss_bystanders(Search& search, Rng& rng);

/// Finds a small scene that is enough for the failure, and then the cheapest place and way to set it up.
void replan(Search& search, Rng& rng);

/// Tries short games that reach the features of the failing command: known ones, and newly planned ones.
void try_related_games(Search& search, std::span<const Game> known, Rng& rng);

/// Tries generated games that are shorter than the best, for bugs that many different games trigger.
void try_random_games(Search& search, Rng& rng);

/// For bugs that depend on the number of commands: swaps moves for idle commands, and looks for fewer.
void try_padding(Search& search, Rng& rng);

}  // namespace duckchess
