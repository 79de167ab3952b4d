#pragma once

#include "duckchess/engine.hpp"

namespace duckchess::engine {

/// Works out all the redundant state from the board.
State derive(const Position& position);

/// Whether the redundant state is what derive() would give.
bool consistent(const State& state);

}  // namespace duckchess::engine
