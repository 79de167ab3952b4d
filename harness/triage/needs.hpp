#pragma once

#include "compare/omissions.hpp"
#include "report/bug.hpp"

namespace duckchess {

/// What a search might leave out so as not to meet the bug, the likeliest first. These are guesses, and one
/// should be dropped as soon as the failure is seen without it.
std::vector<Omissions> likely_needs_of(const Failure& first_seen, const Bug& shrunk,
                                       const Abilities& abilities);

}  // namespace duckchess
