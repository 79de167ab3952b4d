// One run of one fuzz target.
#pragma once

#include "under_test/engine_limits.hpp"
#include "under_test/targets.hpp"

namespace duckchess {

struct TargetRun {
  FuzzTarget target;
  Variant variant;
  TargetSettings settings;
  int seed = 1;
  fs::path finds{};  ///< A folder for its own use.
  /// The target's own folders, of which the first gets what it finds.
  std::vector<fs::path> corpora{};
};

struct TargetResult {
  bool corpus_changed = false;  ///< Another run pruned a file just as libFuzzer was about to read it.
  std::optional<Failure> failure{};
};

/// What it did is in the channel. It calls `tick` now and then. Throws std::runtime_error if the target could
/// not do its work.
TargetResult run_target(const Installation& installation, const TargetRun& target_run, const Channel& channel,
                        EngineLimits& limits, const Deadline& deadline, const std::function<void()>& tick);

}  // namespace duckchess
