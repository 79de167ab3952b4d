// The fuzz target that anyone would write by hand, to set beside ours: two bytes pick a valid move or name
// any command, and the answers are compared.
#include <cstdlib>

#include "duckchess/reference.hpp"
#include "flawed/adapter.hpp"

using namespace duckchess;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Reference reference;
  flawed::Adapter engine;
  for (std::size_t i = 0; i + 1 < size; i += 2) {
    const std::vector<Command> moves = reference.moves();
    const Command command =
        data[i] < square_count || moves.empty()
            ? Command{all_squares[data[i] % square_count], all_squares[data[i + 1] % square_count]}
            : moves[data[i + 1] % moves.size()];
    if (engine.play(command) != reference.play(command)) std::abort();
  }
  return 0;
}
