// Scripts that set up position after position, and play no game.
#pragma once

#include "compare/omissions.hpp"
#include "games/rules/rng.hpp"

namespace duckchess {

/// Gives a position for each call.
using PositionSource = std::function<Position()>;

/// The action in so many positions, each followed by a look at the state.
Script acting_script(Action action, std::size_t positions, const PositionSource& next_position,
                     const Abilities& abilities);

/// A table is often emptied by counting a generation on, and that counter wraps. So this asks about some
/// positions, and about them again or with the turn passed when exactly `period` requests of each kind have
/// gone by.
Script wrapping_script(std::size_t period, const PositionSource& next_position, const Abilities& abilities);

}  // namespace duckchess
