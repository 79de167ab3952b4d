#pragma once

#include "fuzzing/campaign.hpp"
#include "tested/piped_engine.hpp"

namespace duckchess {

/// run_campaign() for a piped engine, with a process on each core. It gets the games that the fuzz targets
/// generate, and no coverage comes back, so the corpus is read but does not grow.
Result fuzz_piped(const Installation& installation, const EngineProgram& program,
                  const CampaignOptions& options, const Progress& progress);

}  // namespace duckchess
