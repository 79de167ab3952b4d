#include "duckchess/fuzzing.hpp"

#include "fuzzer_link/channel.hpp"
#include "games/generate/mutator.hpp"

namespace duckchess {

Game game_from_bytes(const std::uint8_t* data, std::size_t size) {
  Game game = decode_game({reinterpret_cast<const char*>(data), size}, Opening::any);
  game.start = fitted_to(material_from_environment(), game.start.value());
  return game;
}

std::size_t mutate_game_bytes(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  Rng rng(seed);
  const Game game =
      next_game({reinterpret_cast<const char*>(data), size}, Opening::any, rng, material_from_environment());
  return encode_game(game, Opening::any).copy(reinterpret_cast<char*>(data), most);
}

}  // namespace duckchess
