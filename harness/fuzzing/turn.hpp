// One run of one fuzz target.
#pragma once

#include <optional>
#include <string>

#include "plan/rng.hpp"
#include "targets.hpp"

namespace duckchess {

struct Turn {
  FuzzTarget target;
  Flavour flavour;
  double seconds;  ///< Of fuzzing, once the corpus has been loaded.
  double most_seconds;
  bool thorough;
  fs::path corpus;  ///< The target's own folder.
  fs::path counts;
};

struct TurnResult {
  std::uint64_t new_inputs = 0;
  bool corpus_changed = false;  ///< Another run pruned a file just as libFuzzer was about to read it.
  std::optional<Failure> failure{};
  std::optional<std::string> input{};  ///< The one that failed, if libFuzzer could tell.
};

/// Ends at once when `cancel` passes. Throws std::runtime_error if the target could not do its work.
TurnResult take_turn(const Installation& installation, const Turn& turn, Rng rng, Supervisor& supervisor,
                     const Deadline& cancel);

}  // namespace duckchess
