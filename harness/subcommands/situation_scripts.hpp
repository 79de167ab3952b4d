// The requests by which `verify` compares one local situation.
#pragma once

#include <span>

#include "compare/script/script.hpp"

namespace duckchess {

/// Adds games that try each command on its own in the position, with those of the requests that are in `own`.
void add_situation(Script& script, const Position& position, std::span<const Command> commands, Asks own);

}  // namespace duckchess
