// Sorts the wrong answers that no edit predicts into mistakes.
#pragma once

#include "diagnose/mistake.hpp"

namespace duckchess {

/// A mistake with no edits for each piece that the surprises are sure to involve, and for each area that has
/// others.
std::vector<Mistake> unexplained_mistakes(const Evidence& evidence);

}  // namespace duckchess
