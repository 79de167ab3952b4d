// From a wrong perft to the position, and the move, that are at fault.
#pragma once

#include "oracle.hpp"

namespace duckchess {

/// For a failure in a position with no commands. If it is a wrong count, this follows moves for as long as a
/// shallower count is wrong after one.
Case shallowest_miscount(Case failing, const Oracle& oracle);

struct MiscountedMove {
  Command move;
  Note evidence;
};

/// For the same. An engine that counts in bulk has no count for each move, so this rules out each in turn,
/// and gives the one whose absence takes the least off the error.
std::optional<MiscountedMove> miscounted_move(const Case& failing, const Oracle& oracle);

}  // namespace duckchess
