#pragma once

#include <vector>

#include "report/report.hpp"

namespace duckchess {

/// The distinct bugs of one program. One mistake often has several symptoms, and gets one entry.
class BugList {
 public:
  /// Whether a failure with this identity needs no further look.
  bool knows(const Identity& identity) const;

  /// Enters a shrunk failure. `seen` was its identity when it was found, and `root` is that of its cause.
  void enter(Bug bug, const Identity& seen, Identity root);
  /// Notes a failure that only follows from another.
  void dismiss(const Identity& identity);

  bool empty() const { return entries_.empty(); }
  std::vector<Bug> bugs() const;

 private:
  struct Entry {
    Bug bug;
    Identity root;
    std::vector<std::string> symptoms{};  ///< The titles of the failures that it has absorbed.
  };
  static void absorb(Entry& entry, Bug other);
  void generalise(const Identity& root);

  std::vector<Entry> entries_;
  std::vector<Identity> explained_;  // Each with one suspect at most.
  std::vector<Identity> cleared_;    // Suspects that turned out to be bystanders.
};

}  // namespace duckchess
