// Whether two failures come from one bug. Identity says when they look alike. One mistake also shows in ways
// that do not, such as a wrong move and a wrong count, and only an experiment can tie those together.
//
// Whatever is tied to a known bug is excused. Two reports of one bug cost little and a bug that is hidden
// costs much, so each experiment needs the earlier bug to show in the later one's own shrunk case.
#pragma once

#include "oracle.hpp"

namespace duckchess {

/// Whether the bug's mistake in the rules gives this very failure, or gets its move wrong.
bool is_predicted_by(const Bug& bug, const Case& failing);

/// Whether a failure, which need not have been shrunk, is predicted by the bug or else looks like it.
bool looks_like(const Bug& bug, const Case& failing);

/// Neither need have been shrunk.
bool is_the_same_crash(const Failure& a, const Failure& b);

/// For two that have been triaged, with no run.
bool is_the_same_bug(const Bug& earlier, const Bug& later);

/// Whether experiments show that `later`, which has been shrunk, is another symptom of `earlier`.
bool follows_from(const Bug& earlier, const Bug& later, const Oracle& oracle);

/// Whether `earlier` is a count or an action, which goes through many positions, and `later` is a plainer
/// failure in the one where that begins.
bool lies_beneath(const Bug& earlier, const Bug& later, const Oracle& oracle);

/// In how many ways the bug's mistake differs from the rules. The same in another direction counts once.
std::size_t kinds_of_difference(const Bug& bug);
/// The bug with only the kinds that its own case shows.
Bug narrowed_to_its_case(Bug bug);

}  // namespace duckchess
