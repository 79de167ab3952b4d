// Says how a run of a program went wrong, as a contest's judge would.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lockstep/failure.hpp"
#include "program.hpp"

namespace duckchess {

/// The wrong, missing and extra lines, in order, ignoring CRLF and trailing white space. It reads on past a
/// wrong answer for as long as both sides agree on which commands were valid.
std::vector<Failure> compare_output(std::string_view expected, std::string_view actual);

/// Everything that went wrong in a run that was not cancelled.
std::vector<Failure> judge_run(const Build& build, const Exit& exit, std::string_view expected);

/// Plays games on one build of a program.
class Referee {
 public:
  Referee(const Program& program, Build build, Supervisor& supervisor)
      : program_(&program), build_(std::move(build)), supervisor_(&supervisor) {}

  /// Nothing if the deadline cut the run short.
  std::optional<std::vector<Failure>> play(const Game& game, std::span<const Answer> expected,
                                           const Deadline& deadline);

  /// Runs a failed game again, and keeps what repeats. A timeout that does not repeat is forgiven; any other
  /// change becomes Symptom::unrepeatable.
  std::vector<Failure> confirm(const Game& game, std::span<const Answer> expected,
                               const std::vector<Failure>& failures);

  /// From now on, gives up on a run that takes several times longer than any that has finished.
  void lose_patience(double least_seconds = 0.06);

  /// For the shrinker, which will chase this symptom. It refers to the deadline.
  /// A timeout is chased with a shorter limit, so the result needs a run of its own.
  Oracle oracle(Symptom symptom, const Deadline& deadline);

  /// What the program has used in all its runs so far.
  double cpu_seconds() const { return cpu_seconds_; }
  double cpu_limit() const { return build_.launch.limits.cpu_seconds; }

 private:
  const Program* program_;
  Build build_;
  Supervisor* supervisor_;
  double cpu_seconds_ = 0;

  double slowest_finish_ = 0;
};

}  // namespace duckchess
