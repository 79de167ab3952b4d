// Instrumented copies of an embedded engine. Each is made by running the owner's own compile and link
// commands again, with our flags and into our folders. Nothing else of the owner's build runs twice.
//
// After each link of the engine, linked_code.cpp follows the link commands to all that it holds or loads.
// planning.cpp turns them into steps, with the changes in compiling.cpp and linking.cpp, and steps.cpp runs
// those on every core. manifest.cpp then records what was made, which the command checks before any verdict.
//
// A step drops the flags that name an output. No list of those can be complete, so the build stops if a step
// changes a file that it names. The harness's libraries are linked as they are, so only the code under test
// is instrumented.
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

/// Where the engine was built from, and how.
struct Origin {
  fs::path source;
  fs::path build;
  std::vector<std::string> compiler;  ///< Its command, which may be several words.
  bool is_clang;
  fs::path archives;  ///< It has a folder for each copy, with the static libraries that were made for that.
  std::optional<fs::path> changed_source;  ///< One that is no longer as it was compiled, if there is one.
};
Origin origin_of(const Installation& installation);

/// Throws InputError, saying what to do, unless the sanitized copy and all the others that were made are
/// there, and are of the engine as it is now.
void require_copies(const Installation& installation);

}  // namespace duckchess::copies
