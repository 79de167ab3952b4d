// Raw text through every parser: round trips, and the fast command reader against plain ones.
#include "session.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  duckchess::fuzz::test_text(duckchess::fuzz::as_text(data, size));
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned /*seed*/) {
  return duckchess::fuzz::mutate_text(data, size, most);
}
