// The decoder and the mutator of the harness's fuzz targets, for a target of your own.
#pragma once

#include <cstddef>
#include <cstdint>

#include "duckchess/game.hpp"

namespace duckchess {

/// Any bytes are a game from a position of its own, which is the one that the harness's position target takes
/// them for. Pieces that the harness's MATERIAL rules out are changed.
Game game_from_bytes(const std::uint8_t* data, std::size_t size);

/// A body for LLVMFuzzerCustomMutator() that knows the rules.
std::size_t mutate_game_bytes(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed);

}  // namespace duckchess
