// Games as a fuzzer's bytes. Any bytes decode to a game, and most random bytes to mostly valid moves.
// Users keep these bytes, so what they decode to must never change.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "duckchess/game.hpp"

namespace duckchess {

/// Whether the bytes begin with a position.
enum class Opening : std::uint8_t { usual, any };

Game decode_game(std::string_view bytes, Opening opening);

/// Decodes to the same game, except that a square off the board may become another square off the board.
/// With Opening::usual, the game must have no start position.
std::string encode_game(const Game& game, Opening opening);

}  // namespace duckchess
