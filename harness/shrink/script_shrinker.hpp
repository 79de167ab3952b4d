// Shrinks a failure that needs more than one game, or more than a game's own commands. It leaves out games
// and requests, and simplifies what stays. The likeliest candidates come first, so that a few slow runs
// already give a short case.
#pragma once

#include "compare/failure/case.hpp"

namespace duckchess {

struct ShrunkScript {
  Case smallest;  ///< It has been seen to fail.
  bool is_cut_short = false;
  bool needs_its_questions = false;  ///< Whether there was time to try it without each of them.
};

/// Runs a script, and gives it with its failure, if that is the one being chased.
using ScriptOracle = std::function<std::optional<Case>(const Script&)>;

/// The likeliest scripts first, then whole games, then requests, and then the moves within each game. It
/// stops as soon as the case is just its game, for which shrink() has better tactics.
ShrunkScript shrink_script(Case found, const ScriptOracle& oracle, const OutOfTime& out_of_time = {});

/// The same, but it only leaves out games and questions. No move is changed.
ShrunkScript trim_script(Case found, const ScriptOracle& oracle, const OutOfTime& out_of_time = {});

}  // namespace duckchess
