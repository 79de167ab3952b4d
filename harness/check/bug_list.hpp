#pragma once

#include <vector>

#include "failure/failure.hpp"

namespace duckchess {

/// The distinct bugs of one program. One mistake often has several symptoms, and gets one entry.
class BugList {
 public:
  /// Whether a failure with this identity needs no further look.
  bool knows(const Identity& identity) const;

  /// Enters a shrunk failure. `seen` was its identity when it was found.
  void enter(Bug bug, const Identity& seen);
  /// Notes a failure that only follows from another.
  void dismiss(const Identity& identity);

  bool empty() const { return entries_.empty(); }
  const std::vector<Bug>& bugs() const { return entries_; }

 private:
  static void absorb(Bug& entry, Bug other);
  void generalise(const Identity& root);

  std::vector<Bug> entries_;
  std::vector<Identity> explained_;  // Each with one suspect at most.
  std::vector<Identity> cleared_;    // Suspects that turned out to be bystanders.
};

}  // namespace duckchess
