// Pruning may be killed at any moment, or run beside a fuzzer, and lose nothing.
#pragma once

#include "copies/installation.hpp"
#include "games/rules/material.hpp"
#include "support/system/deadline.hpp"
#include "support/text/note.hpp"

namespace duckchess {

struct Pruned {
  std::size_t kept = 0;
  std::size_t failing = 0;  ///< Among those kept.
  std::size_t removed = 0;
  std::size_t unmeasured = 0;  ///< Those that there was no time for, which are kept too.
};

struct PruningOptions {
  Material material;
  int jobs;
  const Deadline& deadline;
  const Progress& progress;
};

/// Removes a fuzzer's input only when it has passed, and reached no code that the inputs which are kept do
/// not. Saved cases and reproducers are never candidates. What it has measured is written down, and is not
/// measured again until the engine is built again.
Pruned prune_corpus(const Installation& installation, const fs::path& corpus, const PruningOptions& options);

}  // namespace duckchess
