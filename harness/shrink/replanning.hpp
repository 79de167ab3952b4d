// The tactics that throw the game away, and plan a new one from the usual start.
#pragma once

#include "search.hpp"

namespace duckchess {

/// Tries the commands of the start position that are like the failing one, for either side.
void try_single_commands(Search& search);

/// Finds a small scene that is enough for the failure, and then the cheapest place and way to set it up.
void replan(Search& search);

/// Plans short games that reach the features of the failing command.
void try_related_games(Search& search);

/// For a wrong check: the same kind of piece behind as many others, or as many checks at once, wherever that
/// is soonest.
void try_like_threats(Search& search);

/// For bugs that need many captures: makes those as fast as it can, and then sets up the rest.
void replan_captures(Search& search);

/// For bugs that depend on the number of commands: swaps moves for idle commands, and looks for fewer.
void try_padding(Search& search);

}  // namespace duckchess
