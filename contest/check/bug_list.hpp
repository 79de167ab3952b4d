#pragma once

#include <vector>

#include "triage/triage.hpp"

namespace duckchess {

/// The distinct bugs of one program. A failure that is put down to a bug stays listed under it.
class BugList {
 public:
  /// For a failure that is not a readable answer: whether one like it is listed. It keeps any new source
  /// lines.
  bool merge_if_known(const Failure& failure);

  void add(Bug bug);
  bool empty() const { return bugs_.empty(); }

  /// With those that only follow from another put under it.
  std::vector<Bug> grouped() const;

 private:
  std::vector<Bug> bugs_;
};

}  // namespace duckchess
