// Finds the squares that a program tests for one step of one piece.
#pragma once

#include "diagnose/evidence.hpp"

namespace duckchess {

/// The seed's step, with the legs that the program gives it, for both sides if that fits.
std::optional<RuleEdit> step_as_taken(const Question& seed, const Evidence& evidence);

}  // namespace duckchess
