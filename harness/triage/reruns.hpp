// What running a failure again in new processes adds to its report: how often it shows, and its stack.
#pragma once

#include "trials.hpp"

namespace duckchess {

/// How many new processes are given a failure that comes and goes, to count how often it shows.
inline constexpr int runs_to_count = 20;
/// If none of them fails, it gets this many. One that fails one time in five is missed one time in 70,000.
inline constexpr int runs_to_give_up = 50;

struct Rate {
  int failed = 0;
  int tried = 0;
};

/// A few runs if they are quick and all fail, and otherwise enough to give a rate.
Rate rate_of(const Trials& trials, const Script& script, Failure& failure);

/// No rule explains an answer that is not always given.
Bug with_rate(Bug bug, Rate rate);

/// Names the addresses that the failing run logged, which shrinking does without. The shipped build logs
/// none, and nor does a hang, so for those a copy is run.
void add_stack(const Trials& trials, Bug& bug);

}  // namespace duckchess
