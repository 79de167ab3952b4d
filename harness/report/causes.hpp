#pragma once

#include <string>

#include "failure/cause.hpp"

namespace duckchess {

/// The mistake in a sentence or a few, or else what its wrong answers have in common. It may be empty.
std::string mistake_text(const Cause& cause);

/// What the cause predicted, and what it did not. It may be empty.
std::string evidence_text(const Cause& cause);

}  // namespace duckchess
