#pragma once

#include "duckchess/game.hpp"

namespace duckchess::proof {

/// The inputs of a lemma, and so what a counterexample is.
struct Example {
  Command command;
  Position position;
  bool is_the_usual_start = false;  ///< If so, each implementation lays it out itself.
};

}  // namespace duckchess::proof
