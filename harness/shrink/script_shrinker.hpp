// Shrinks a failure that needs more than one game, or more than a game's own commands.
#pragma once

#include "shrinker.hpp"

namespace duckchess {

struct FailingScript {
  Script script;
  Failure failure;
  bool needs_its_questions = false;  ///< Whether there was time to try it without each of them.
};

/// Runs a script, and gives its failure if that is the one being chased.
using ScriptOracle = std::function<std::optional<Failure>(const Script&)>;

/// Whole games first, then requests, and then the moves within each game. What it returns has been seen to
/// fail, unless it is what it was given.
FailingScript shrink_script(FailingScript found, const ScriptOracle& oracle,
                            const ShrinkOptions& options = {});

}  // namespace duckchess
