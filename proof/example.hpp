#pragma once

#include "duckchess/game.hpp"

namespace duckchess::proof {

/// The inputs of a lemma, and so what a counterexample is.
struct Example {
  Command command;
  Position position;
  std::uint8_t padding = 0;  ///< So that no byte is unset.
};

}  // namespace duckchess::proof
