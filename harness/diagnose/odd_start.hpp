// Finds the squares on which a program begins with something that no edit describes.
#pragma once

#include "diagnose/evidence.hpp"

namespace duckchess {

/// The squares whose first piece never moves, though it is told to, and is not taken for itself as a target
/// either; no one rule does both. And those that hold a piece too many until something has moved there or
/// away.
SquareSet odd_at_start(const Evidence& evidence);

}  // namespace duckchess
