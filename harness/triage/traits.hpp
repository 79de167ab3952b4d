// Two faults may break one invariant in the same way: `gives_check` overlooks the leg of a horse, and
// somewhere else that of a duck. Nearly every fault shows only where something unusual holds, so the failures
// of one have a trait in common, and the failures of two fall into two groups.
#pragma once

#include <set>

#include "report/bug.hpp"

namespace duckchess {

/// What is unusual about the wrong reply: which kinds of piece take part, and where. They are the same in a
/// mirror, and with the sides swapped. Saved scripts name them, so the words must not change. A failure that
/// is about no move, square or piece has none.
Traits traits_of(const Case& failing);

/// Whether they fail in the same request, and only one of them has one of these traits.
bool are_told_apart(const Traits& telling, const Case& a, const Case& b);

/// The traits of the failures that have been put down to one bug.
class TraitTally {
 public:
  /// Gives a trait that tells the failure from the bug's own case, once it is plain that they are of two
  /// groups.
  std::optional<std::string> add(const Bug& bug, const Case& failing);

 private:
  std::set<Traits> seen_;
};

}  // namespace duckchess
