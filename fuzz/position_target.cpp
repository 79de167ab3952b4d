// Games from any position: every implementation against the reference, and each against the invariants.
#include "session.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  duckchess::fuzz::test_game(duckchess::fuzz::as_text(data, size), duckchess::Opening::any);
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  return duckchess::fuzz::mutate_game(data, size, most, seed, duckchess::Opening::any);
}
