#pragma once

#include <string>
#include <vector>

#include "programs/runner.hpp"
#include "triage/triage.hpp"

namespace duckchess {

/// How the user would run a program again.
struct ProgramReplay {
  std::string harness;  ///< The command that runs `replay`.
  ProgramOptions options;
  bool beyond_contest = false;
  std::vector<std::string> command;
  std::string owner{};  ///< Begins the names of its saved cases.
};

/// Runs games on the runner's build of this variant. It refers to the runner.
Tester tester_for(Runner& runner, Variant variant, const ProgramReplay& replay);

}  // namespace duckchess
