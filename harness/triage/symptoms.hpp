// Whether one failure of an engine is only a symptom of another. One mistake also shows in ways that do not
// look alike, such as a wrong move and a wrong count, and only an experiment can tie those together.
//
// Whatever is tied to a known bug is excused. Two reports of one bug cost little and a bug that is hidden
// costs much, so each experiment needs the earlier bug to show in the later one's own shrunk case.
#pragma once

#include "oracle.hpp"

namespace duckchess {

/// Whether `later`, which has been shrunk, is another symptom of `earlier`.
bool follows_from(const Bug& earlier, const Bug& later, const Oracle& oracle);

/// Whether `earlier` is a count or an action, which goes through many positions, and `later` is a plainer
/// failure in the one where that begins.
bool lies_beneath(const Bug& earlier, const Bug& later, const Oracle& oracle);

}  // namespace duckchess
