// Games from the usual start. Every implementation must give the reference's reply to every request, and the
// invariants in compare/invariants.cpp must hold.
#include "driver.hpp"

using namespace duckchess;
using fuzz::driver;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Game game = decode_game(fuzz::as_text(data, size), Opening::usual);
  if (!driver().begin(fuzz::as_text(data, size), game)) return 0;

  Players both(reference_subject(), driver().subjects(), driver().abilities(), driver().activity());
  if (const std::optional<Failure> failure = examine(both, game, driver().rigour()))
    driver().fail(*failure, Opening::usual);

  driver().pass();
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  return driver().mutate_game(data, size, most, seed, Opening::usual);
}
