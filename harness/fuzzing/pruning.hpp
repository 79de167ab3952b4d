// Pruning may be killed at any moment, or run beside a fuzzer, and lose nothing.
#pragma once

#include "copies/installation.hpp"
#include "games/rules/material.hpp"
#include "report/report.hpp"

namespace duckchess {

struct Pruned {
  std::size_t kept = 0;
  std::size_t failing = 0;  ///< Among those kept.
  std::size_t removed = 0;
};

/// Removes a fuzzer's input only when the sanitized target has passed it, and it reached no code that smaller
/// inputs do not. Saved cases and reproducers are never candidates.
Pruned prune_corpus(const Installation& installation, const fs::path& corpus, Material material, int jobs,
                    const Progress& progress);

}  // namespace duckchess
