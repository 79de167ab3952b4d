// A fuzz target that only this engine has: a search leaves the board as it found it.
#include <cstdlib>
#include <duckchess/fuzzing.hpp>

#include "adapter.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const duckchess::Game game = duckchess::game_from_bytes(data, size);
  Adapter engine(*game.start);
  for (const duckchess::Command command : game.commands) engine.play(command);
  const std::uint64_t before = engine.hash();
  engine.board.search(2);
  if (engine.hash() != before) std::abort();
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  return duckchess::mutate_game_bytes(data, size, most, seed);
}
