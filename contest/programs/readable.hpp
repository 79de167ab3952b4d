// Which files a confined program may read.
#pragma once

#include <span>

#include "support/system/process.hpp"

namespace duckchess {

/// The system's folders and the `homes`, as paths that hold nothing of `withheld`. A home inside a withheld
/// folder, as it is in the user's own, stays readable.
Words readable_paths(std::span<const fs::path> homes, std::span<const fs::path> withheld);

}  // namespace duckchess
