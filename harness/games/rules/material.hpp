// Which pieces a position may hold.
#pragma once

#include <bitset>
#include <cstdint>

#include "duckchess/game.hpp"
#include "square_set.hpp"

namespace duckchess {

/// The rules allow any pieces in any number. An engine may assume no more than the contest's game starts
/// with.
enum class Material : std::uint8_t { any, contest };

bool allows(Material material, const Position& position);
inline bool allows(Material material, const Game& game) {
  return !game.start || allows(material, *game.start);
}

/// A piece too many becomes one that its side has to spare, or else goes. Those on `first` have first claim.
Position fitted_to(Material material, Position position, SquareSet first = {});

/// A set of kinds of piece, by their index.
using Kinds = std::bitset<all_kinds.size()>;

Kinds kinds_in(const Position& position);
Position without(Kinds kinds, Position position);

/// The position with nothing on the square, and with each piece there in turn. Some are not well formed.
std::vector<Position> with_each_content(Position position, Square square);

}  // namespace duckchess
