// Enumerates the local situations of one piece on one square.
#pragma once

#include <functional>
#include <span>

#include "duckchess/game.hpp"

namespace duckchess {

/// Receives a position, and commands to try on it one at a time. Returns false to stop.
using Comparison = std::function<bool(const Position&, std::span<const Command>)>;

/// Every target on the board, with every content, under every occupancy of that move's legs.
bool each_command(Piece piece, Square from, const Comparison& trial);

/// Every occupancy of all the piece's legs together, or of one line for a car, with every move along them.
bool each_surrounding(Piece piece, Square from, const Comparison& trial);

/// The enemy captain on every square, under every occupancy of the legs between, and a move elsewhere by
/// each side, whose answer says whether it is check.
bool each_check(Piece piece, Square from, const Comparison& trial);

}  // namespace duckchess
