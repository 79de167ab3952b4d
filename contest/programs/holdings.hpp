// What all the processes of a run hold together.
#pragma once

#include <span>

#include "invocation.hpp"
#include "support/system/process_tree.hpp"

namespace duckchess {

/// Whether their memory comes to more than the limit. A page that several of them share counts once.
bool hold_more_memory_than(std::size_t limit, const Usage& usage);

/// Whether there are too many files or bytes in the folder, with those that the processes hold open though
/// they have no name. A file that this process holds too is not theirs.
bool hold_too_many_files(const Limits& limits, const fs::path& folder, std::span<const pid_t> processes,
                         std::span<const int> own_descriptors);

}  // namespace duckchess
