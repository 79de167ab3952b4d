#pragma once

#include "bug.hpp"

namespace duckchess {

/// The bug's script game by game, with the right answer beside each command and '>' before the request that
/// fails. Games that are alike are shown once. A long script is cut short, unless it has no file.
std::string script_text(const Bug& bug);

}  // namespace duckchess
