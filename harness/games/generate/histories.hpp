// Games far longer than the contest's, which fill an engine's counters, stacks and tables.
#pragma once

#include "duckchess/game.hpp"
#include "games/rules/rng.hpp"

namespace duckchess {

/// Enough for a run that wraps a 16-bit counter, and for some play before and after it.
inline constexpr std::size_t longest_history = 66'500;

/// A game from the usual start of at most `most` commands: an opening, one long run, more ordinary play, the
/// end, and hundreds of commands after it. Numbers 0 to 3 fill the game with moves, with invalid commands,
/// with one repetition, and with commands after the end. Later ones also take other runs, of about a power of
/// two.
Game long_history(std::size_t number, std::size_t most, Rng& rng);

}  // namespace duckchess
