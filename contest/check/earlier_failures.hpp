// Remembers which saved cases a program has failed, so that the next `check` can try them first.
#pragma once

#include "report/bug.hpp"
#include "support/system/files.hpp"

namespace duckchess {

/// The list is a hidden file in the output folder. It is only a help: one that cannot be read or written is
/// ignored.
class EarlierFailures {
 public:
  struct Entry {
    fs::path file;
    Game game;
    bool fixed = false;  ///< Whether the program has since been seen to pass it.
  };

  /// `program` tells it from every other: its absolute path, or its folder and command.
  EarlierFailures(const fs::path& out, const std::string& program);

  std::vector<Entry>& entries() { return entries_; }
  bool has(const Game& game) const;
  /// Writes the list again, with these bugs' cases added.
  void save(const std::vector<Bug>& bugs) const;

 private:
  fs::path list_;
  std::vector<Entry> entries_;
};

}  // namespace duckchess
