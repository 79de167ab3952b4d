// Saved cases of the bugs that a maintainer has set aside.
#pragma once

#include "bug_tracker.hpp"

namespace duckchess {

/// Tries the cases below those paths, and tells the tracker of each bug: as known if its case fails as it
/// says, and otherwise as a new one. Gives the files of those that now pass. Throws InputError if one cannot
/// be read or tried.
std::vector<std::string> try_known_bugs(std::span<const std::string> paths, UnderTest& tested,
                                        Material material, BugTracker& tracker, const Deadline& deadline);

}  // namespace duckchess
