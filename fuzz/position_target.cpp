// Games from any position. Every implementation must give the reference's answers, positions and move lists,
// and each must keep the invariants in compare/invariants.cpp.
#include "session.hpp"

using duckchess::Opening;
using duckchess::fuzz::session;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto game = session().begin_game(duckchess::fuzz::as_text(data, size), Opening::any);
  if (!game) return 0;
  if (const auto failure = examine(session().subjects(), *game, session().rigour(), session().whereabouts()))
    session().fail(*game, *failure);
  session().pass(*game);
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  return session().mutate_game(data, size, most, seed, Opening::any);
}
