// Raw text. Each parser must refuse it or survive a round trip, and the fast command reader must agree with
// two plain ones.
#include "compare/round_trips.hpp"
#include "session.hpp"

using duckchess::fuzz::session;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (!session().begin_text(duckchess::fuzz::as_text(data, size))) return 0;
  if (const auto failure = duckchess::examine_text(duckchess::fuzz::as_text(data, size)))
    duckchess::fuzz::Session::fail(*failure);
  session().pass();
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned /*seed*/) {
  return session().mutate_text(data, size, most);
}
