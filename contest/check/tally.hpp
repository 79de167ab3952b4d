#pragma once

#include <bitset>

#include "games/coverage/coverage.hpp"
#include "report/report.hpp"

namespace duckchess {

/// What one program has played, in all its builds.
class Tally {
 public:
  /// For so many games that a pass needs.
  explicit Tally(std::size_t tests) : passed_(tests) {}

  void count(const Game& game, const Run& run);
  /// One of those games is passed if some build has played it and none has failed it.
  void mark(std::size_t test, bool passed) { passed_[test] = passed && passed_[test].value_or(true); }
  std::uint64_t games() const { return games_; }

  void add_to(Result& result) const;

 private:
  std::uint64_t games_ = 0;
  std::uint64_t commands_ = 0;
  Coverage coverage_;
  std::bitset<contest_command_limit + 1> lengths_;
  std::vector<std::optional<bool>> passed_;
};

}  // namespace duckchess
