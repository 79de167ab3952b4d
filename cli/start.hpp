#pragma once

#include <span>

#include "copies/installation.hpp"

namespace duckchess::cli {

/// The whole command. `own` is duckchess's own harness, with folders relative to the executable's. The NAME
/// of duckchess_add_harness() puts its own in that one's place, with the words "--harness FILE COMMIT
/// FOLDER".
int start(std::span<const char* const> arguments, Installation own);

}  // namespace duckchess::cli
