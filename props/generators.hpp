#pragma once

#include <rapidcheck.h>

#include <ostream>

#include "duckchess/game.hpp"

namespace duckchess {

// How RapidCheck prints these.
std::ostream& operator<<(std::ostream& out, const Game& game);
std::ostream& operator<<(std::ostream& out, const Position& position);

namespace props {

rc::Gen<Position> positions();

/// Games from the usual start and from any position. They grow with RapidCheck's size, and their shrinks are
/// the candidates of the shrinker's own edits.
rc::Gen<Game> games();

}  // namespace props
}  // namespace duckchess
