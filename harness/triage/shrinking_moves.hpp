#pragma once

#include "diagnoser.hpp"

namespace duckchess {

/// For a case that is just its game: the simplest game, or position, that is found to fail in the same way.
Bug with_simpler_game(Bug bug, const Oracle& oracle, Diagnoser& diagnoser);

/// The same failure with no command before its request, but the position that they led to.
std::optional<Case> from_its_position(const Case& failing, const Oracle& oracle);

}  // namespace duckchess
