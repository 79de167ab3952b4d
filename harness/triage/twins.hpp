// Two faults may break one invariant in the same way: `gives_check` overlooks the leg of a horse, and
// somewhere else that of a duck. Nearly every fault shows only where something unusual holds, so the failures
// of one have a trait in common, and the failures of two fall into two groups.
#pragma once

#include <map>

#include "oracle.hpp"

namespace duckchess {

/// A failure that looks like some bug's, and is of another.
struct Twin {
  Case failing;
  Traits told_apart_by;  ///< It differs from the bug's own case in one of these.
};

/// The latest failure with each set of traits, until it has been tried as a twin.
using CasesByTraits = std::map<Traits, std::optional<Case>>;

/// It keeps the failures that have been put down to one bug.
class TwinFinder {
 public:
  /// Takes in a failure that looks like the bug's, and any more that its script has after it. Gives one
  /// that is wrong in the opposite way, or one of the other group once it is plain that there are two.
  std::optional<Twin> look_in(const Case& failing, const Bug& bug, const Oracle& oracle);

 private:
  std::optional<Twin> add(const Case& shown, const Case& failing);

  std::size_t scripts_ = 0;
  CasesByTraits seen_;
  Traits common_;  // To all of those.
};

}  // namespace duckchess
