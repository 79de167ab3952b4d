// One run of one fuzz target.
#pragma once

#include <optional>
#include <string>

#include "channel/channel.hpp"
#include "plan/rng.hpp"
#include "tested/targets.hpp"

namespace duckchess {

struct Turn {
  FuzzTarget target;
  Flavour flavour;
  TargetOptions options;
  double load_seconds;  ///< For replaying the corpus. What does not fit is left out at random.
  double seconds;       ///< Of fuzzing, after that.
  double most_seconds;
  fs::path corpus;  ///< The target's own folder. With none, it starts from nothing and keeps nothing.
  fs::path counts;
  bool strict_on_hangs = false;  ///< For an engine that has never been slow on an input.
  /// For long histories in place of the usual games: the number of the first, and the most commands in one.
  std::optional<std::pair<std::size_t, std::size_t>> histories{};
};

struct TurnResult {
  TurnCounts counts{};
  bool corpus_changed = false;  ///< Another run pruned a file just as libFuzzer was about to read it.
  std::optional<Failure> failure{};
  std::vector<std::string> inputs{};  ///< The last ones before a failure, the latest first.
};

/// Ends at once when `cancel` passes. Throws std::runtime_error if the target could not do its work.
TurnResult take_turn(const Installation& installation, const Turn& turn, Rng rng, Supervisor& supervisor,
                     const Deadline& cancel);

}  // namespace duckchess
