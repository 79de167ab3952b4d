// What each subcommand prints. The work is done in harness/subcommands.
#pragma once

#include "options.hpp"

namespace duckchess::cli {

/// Gives the exit code.
int run_subcommand(Options& options);

}  // namespace duckchess::cli
