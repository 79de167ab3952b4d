// Puts the questions of one claim to solvers, on several cores.
#pragma once

#include "effort.hpp"
#include "solver.hpp"

namespace duckchess::proof {

/// Whether `bad` can hold in the case `when`.
struct Question {
  Bit when;
  Bit bad;
};

struct Questions {
  std::string claim;
  std::vector<Question> list;
  /// All that is assumed. A solver gets it only once it has found a `bad` to hold without it.
  Bit assumed = yes;
  /// What follows from that. It is given from the start, unless the claim is split: small cases are quicker
  /// without.
  Bit known = yes;
};

/// Gives a solver that has just found one to hold, or null if none can. Throws Undecided if the time runs
/// out.
std::unique_ptr<Solver> find_any(const Gates& gates, const Questions& questions, const Effort& effort);

}  // namespace duckchess::proof
