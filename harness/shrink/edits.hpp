// The tactics that edit a game where it stands. Each offers candidates, the boldest first, and knows nothing
// of the failure. All but drop_tail() keep the last command, where a failure shows once its tail is cut.
#pragma once

#include <functional>
#include <span>

#include "duckchess/game.hpp"

namespace duckchess {

/// The one definition of simpler: from the usual start, then shorter, then with fewer pieces at the start,
/// then lexicographically smaller.
bool simpler(const Game& a, const Game& b);

/// Receives a candidate, which may be no simpler. Returns true to end the tactic.
using Offer = std::function<bool(const Game&)>;

/// Returns true if an offer ended it.
using Edit = bool (*)(const Game&, const Offer&);

bool drop_tail(const Game& game, const Offer& offer);
bool drop_invalid(const Game& game, const Offer& offer);
bool skip_opening(const Game& game, const Offer& offer);   ///< For a game with a start position.
bool remove_pieces(const Game& game, const Offer& offer);  ///< Likewise.
bool drop_journeys(const Game& game, const Offer& offer);
bool take_shortcuts(const Game& game, const Offer& offer);
bool drop_moves(const Game& game, const Offer& offer);

/// All of the above, in that order.
std::span<const Edit> all_edits();

}  // namespace duckchess
