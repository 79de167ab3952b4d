// Merging may be killed at any moment, or run beside a fuzzer, and lose nothing.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "support/system/listing.hpp"

namespace duckchess {

struct Merged {
  std::size_t added = 0;
  std::size_t present = 0;
  std::vector<fs::path>
      unpaired;  ///< Answers or a start with no input, which might be taken for another case's.
  std::vector<Unreadable> unreadable;
};

/// Copies what `destination` lacks from each source, a folder or a saved case, keeping the layout of folders.
/// A different case with a name that is taken gets a new name. The sources are not changed.
Merged merge_corpora(const fs::path& destination, std::span<const std::string> sources);

}  // namespace duckchess
