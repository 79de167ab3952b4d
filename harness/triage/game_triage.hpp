// The steps of triage for a failure that one game shows.
#pragma once

#include "triage.hpp"

namespace duckchess {

/// Narrows it to a position, diagnoses it, and shrinks it, as far as each applies and the options ask.
Bug triage_game(const Finding& finding, const Trials& trials, const TriageOptions& options, double seconds);

}  // namespace duckchess
