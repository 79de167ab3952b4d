#pragma once

#include <span>

#include "programs/runner.hpp"
#include "shrink/search.hpp"

namespace duckchess {

/// shrink() for an outside program. A timeout is chased under tight limits, and stays whole unless the result
/// is one under the real limits too.
Finding reduce(const Finding& finding, Runner& runner, std::size_t build, const Deadline& deadline,
               std::span<const Game> known);

}  // namespace duckchess
