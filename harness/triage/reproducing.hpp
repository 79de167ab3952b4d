#pragma once

#include "oracle.hpp"

namespace duckchess {

/// From a failure as it was seen to the earliest breach behind it, as a new process shows that. If none does,
/// the bug is all that the first process was asked, and its rate has no failure in it.
Bug reproduce(const SeenFailure& seen, const Oracle& oracle);

/// The note for a report whose own run, `closer`, is not the one in which something was first noticed.
Note first_noticed_as(const Case& noticed, const Case& closer);

}  // namespace duckchess
