// Two faults may break one invariant in the same way: `gives_check` overlooks the leg of a horse, and
// somewhere else that of a duck. Nearly every fault shows only where something unusual holds, so the failures
// of one have a trait in common, and the failures of two fall into two groups.
#pragma once

#include <set>

#include "oracle.hpp"

namespace duckchess {

/// A failure that looks like some bug's, and is of another.
struct Twin {
  Case failing;
  Traits told_apart_by;  ///< It differs from the bug's own case in one of these.
};

/// It keeps the traits of the failures that have been put down to one bug.
class TwinFinder {
 public:
  /// Takes in a failure that looks like the bug's, and any more that its script has after it. Gives one of
  /// them, if it is wrong in the opposite way, or once it is plain that there are two groups.
  std::optional<Twin> look_in(const Case& failing, const Bug& bug, const Oracle& oracle);

 private:
  Traits add(const Traits& own, const Traits& latest);

  std::size_t scripts_ = 0;
  std::set<Traits> seen_;
  Traits common_;  // To all of those.
};

}  // namespace duckchess
