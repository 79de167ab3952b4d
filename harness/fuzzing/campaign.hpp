// Runs the libFuzzer targets on all cores, and turns what they find into a shrunk case.
#pragma once

#include <cstdint>
#include <vector>

#include "duckchess/implementation.hpp"
#include "os/installation.hpp"
#include "report/report.hpp"
#include "rules/material.hpp"

namespace duckchess {

struct CampaignOptions {
  double seconds = 60;
  int jobs = 1;
  std::uint64_t seed = 0;
  fs::path out;
  fs::path corpus;        ///< Has a folder for each target, and grows from run to run.
  bool seeded = true;     ///< Whether to add the saved cases to the corpus first, and to play the suite.
  bool thorough = false;  ///< Only sanitized targets, with the costly checks as frequent as in replay.
  Material material = Material::any;
};

/// Adds the games below `saved_cases` to each target's folder in `corpus`.
void plant_seeds(const fs::path& saved_cases, const fs::path& corpus);

/// Stops at the first failure. `subjects` begins with the reference.
Result run_campaign(const Installation& installation, std::vector<Subject> subjects,
                    const CampaignOptions& options, const Progress& progress);

}  // namespace duckchess
