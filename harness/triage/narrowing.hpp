// From a failure that a costly check found to the one command, or the one position, that is at fault.
#pragma once

#include "compare/failure/failure.hpp"

namespace duckchess {

/// The same failure as a wrong answer to the move in question, if playing that shows it.
Finding with_probe_played(Finding finding, const GameOracle& oracle);

/// For a failure in a position: the same one with no moves before it, if it does not need them.
std::optional<Finding> from_position_alone(const Finding& finding, const GameOracle& oracle);

/// The depth of the perft that shows the failure, if it is a wrong move list or a wrong count.
std::optional<std::uint64_t> telling_depth(const Failure& failure);

/// For a wrong count in a game of no commands: follows moves for as long as a shallower count is wrong after
/// one.
Finding deepest_miscount(Finding finding, const GameOracle& oracle);

/// For the same. An engine that counts in bulk has no count for each move, so
/// this rules out each in turn. It notes the one whose absence takes the least off the error, and makes it
/// the probe.
std::optional<Note> find_miscounted_move(Finding& finding, const GameOracle& oracle);

}  // namespace duckchess
