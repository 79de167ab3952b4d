#pragma once

#include "oracle.hpp"

namespace duckchess {

/// From a failure as it was seen to the earliest breach behind it, as a new process shows that. If none does,
/// the bug is all that the first process was asked, and its rate has no failure in it.
Bug reproduce(const SeenFailure& seen, const Oracle& oracle);

/// Only the first step of that, for a failure whose request is not known.
std::optional<Case> seen_again(const SeenFailure& seen, const Oracle& oracle);

/// What a closer look finds before the case's failure. The case becomes the script that was run for that: cut
/// at its failure and, with `asks_more`, with all that shows the state asked after each change.
std::optional<Case> breach_before(Case& failing, bool asks_more, const Oracle& oracle);

/// The note for a report whose own run, `closer`, is not the one in which something was first noticed.
Note first_noticed_as(const Case& noticed, const Case& closer);

}  // namespace duckchess
