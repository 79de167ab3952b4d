// How one of the owner's compile commands is changed for a copy.
#pragma once

#include "kinds.hpp"
#include "project.hpp"

namespace duckchess::copies {

/// Whether the source imports or exports a named module of C++20. Its object is then kept as it is, since it
/// must agree with the owner's compiled interfaces.
bool uses_modules(const Invocation& compile);

/// The compiler and its arguments, less all that write a file or that do not go with our flags. Linking needs
/// this too, as it is given the flags of compiling.
Words without_outputs(const Words& words);

/// It writes only the object and the list of what it read.
Invocation compile_for_copy(const Compilation& compilation, const CopyKind& kind, const fs::path& object,
                            const fs::path& depfile);

/// The files that a compiler has listed with -MD.
std::vector<std::string> files_in_depfile(std::string_view text);

}  // namespace duckchess::copies
