// Counts the move tree of what is under test, for `perft` and `verify`.
#pragma once

#include "under_test/workers.hpp"

namespace duckchess {

struct Branch {
  Command move;
  std::uint64_t leaves = 0;
};

/// After a failure or a signal, its answers mean nothing.
class TreeCounter {
 public:
  /// Whether the lists and counts are judged depends on the workers. It refers to the first two.
  TreeCounter(UnderTest& tested, Workers& workers, std::optional<Position> start)
      : tested_(tested), workers_(workers), start_(start) {}

  /// The number of move sequences of this length, in one request.
  std::uint64_t count(int depth);
  /// The number that begin with each move, in order of move. The depth must be at least 1.
  std::vector<Branch> divide(int depth);

  const std::optional<SeenFailure>& failure() const { return failure_; }
  bool stopped() const { return stopped_; }

 private:
  using Line = std::vector<Command>;

  std::vector<Reply> ask(std::span<const Line> lines, Request request);
  std::vector<std::vector<Command>> moves_after(std::span<const Line> lines);
  std::vector<std::uint64_t> counts_after(std::span<const Line> lines, int depth);
  void allow_for(int depth, std::size_t parts);

  UnderTest& tested_;
  Workers& workers_;
  std::optional<Position> start_;

  std::optional<SeenFailure> failure_;
  bool stopped_ = false;
};

}  // namespace duckchess
