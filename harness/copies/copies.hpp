// Instrumented copies of an embedded engine. Each is made by running the owner's own compile and link
// commands again, with our flags and into our folders. Nothing else of the owner's build runs twice.
#pragma once

#include "copies/installation.hpp"

namespace duckchess::copies {

/// For the build to call once it has linked the engine that cmake/copies.cmake has described. It makes the
/// copies that an ordinary run needs, and removes the others.
void make_copies(const fs::path& description);

/// For the build to call every time: whether the copies must be made again though the engine may be up to
/// date, as when one was deleted, or a header that only they read has changed.
bool copies_are_stale(const fs::path& description);

/// Makes one of the other copies, unless it is there. Throws InputError if the sources are no longer those of
/// the engine.
void add_copy(const Installation& installation, const std::string& kind);

/// Throws InputError, saying what to do, unless the sanitized copy and all the others that were made are
/// there, and are of the engine as it is now.
void require_copies(const Installation& installation);

}  // namespace duckchess::copies
