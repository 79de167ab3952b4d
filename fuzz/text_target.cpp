// Raw text. Each parser must refuse it or survive a round trip, and the fast command reader must agree with
// two plain ones.
#include "compare/round_trips.hpp"
#include "driver.hpp"

using namespace duckchess;
using fuzz::driver;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (!driver().begin(fuzz::as_text(data, size))) return 0;
  driver().activity()->begin_request({Ask::position});  // So that a hang is noticed.
  if (const std::optional<Failure> failure = examine_text(fuzz::as_text(data, size))) driver().fail(*failure);
  driver().pass();
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned /*seed*/) {
  return driver().mutate_text(data, size, most);
}
