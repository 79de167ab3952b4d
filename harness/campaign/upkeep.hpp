// Merging and pruning corpora. Either may be killed at any moment, or run beside a fuzzer, and lose nothing.
#pragma once

#include <span>
#include <string>

#include "installation.hpp"

namespace duckchess {

struct Merged {
  std::size_t added = 0;
  std::size_t present = 0;
};

/// Copies what `destination` lacks from each source, a folder or a saved case, keeping the layout of folders.
/// A different case with a name that is taken gets a new name. The sources are not changed.
Merged merge_corpora(const fs::path& destination, std::span<const std::string> sources);

struct Pruned {
  std::size_t kept = 0;
  std::size_t failing = 0;  ///< Among those kept.
  std::size_t removed = 0;
};

/// Removes a fuzzer's input only when the sanitized target has passed it, and it reached no code and no rule
/// feature that smaller inputs do not. Saved cases and reproducers are never candidates.
Pruned prune_corpus(const Installation& installation, const fs::path& corpus);

}  // namespace duckchess
