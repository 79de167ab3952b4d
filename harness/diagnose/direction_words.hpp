// Words for directions, and for squares by where they lie from a piece. Up and down, left and right are as
// the board is printed.
#pragma once

#include "diagnose/facts.hpp"

namespace duckchess {

/// Joined by "and", unless one is empty.
std::string both(const std::string& first, const std::string& second);

/// "2 up and 1 left (+2,-1)"
std::string offset_words(Square offset);

/// Those that mirror each other are said together. With no lengths, one is just "up and left".
std::string directions_words(std::vector<Square> offsets, bool lengths);

std::string squares_words(const std::vector<Relative>& squares);

/// For squares whose offsets count along the long and the short side of a move.
std::string squares_along_words(const std::vector<Relative>& squares);

}  // namespace duckchess
