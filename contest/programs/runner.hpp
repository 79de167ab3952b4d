#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "compare/failure/failure.hpp"
#include "judging.hpp"
#include "supervisor.hpp"

namespace duckchess {

/// Plays games on the builds of one program, and keeps the machine's accidents from counting as its bugs.
/// Whatever runs the program throws std::runtime_error if a limit of the machine stopped it, or if it never
/// started.
class Runner {
 public:
  struct Run : duckchess::Run {
    std::size_t answered = 0;  ///< How many of the commands it was tested on.
  };

  Runner(Program program, Supervisors& supervisors);

  const Program& program() const { return program_; }
  const std::vector<Built>& builds() const { return builds_; }
  int workers() const { return supervisors_.jobs(); }

  /// Nothing if a signal cut the run short. A timeout counts only if it happens twice. Several threads may
  /// call this at once, each as its own worker.
  std::optional<Run> play(std::size_t build, const Game& game, std::span<const Answer> expected,
                          int worker = 0);

  /// Runs a failed game again. Failures that change become one of Symptom::unrepeatable.
  std::vector<Failure> confirm(std::size_t build, const Game& game, std::span<const Answer> expected,
                               const std::vector<Failure>& failures);

  /// For a build that is known to hang: gives up on a run that takes several times longer than any that has
  /// finished.
  void lose_patience(std::size_t build) { paces_[build].hangs = true; }

  /// For the shrinker, which will chase this symptom. It refers to the deadline.
  /// A timeout is chased with a shorter limit, so the result needs a run of its own.
  Oracle oracle(std::size_t build, Symptom symptom, const Deadline& deadline);

  /// What the program has used in all its runs so far.
  double cpu_seconds() const { return cpu_seconds_; }
  /// The most that one run of the usual build has used.
  double most_cpu_seconds() const { return most_cpu_seconds_; }
  double slowest_run(std::size_t build) const { return paces_[build].slowest_run; }

  /// For C or C++: plays some of the games under the sanitizers, for about a second, and warns of what goes
  /// wrong.
  std::vector<Note> glance_with_sanitizers(std::span<const Game> games, const Deadline& limit);

  /// What a reader should know of the runs since the last call.
  std::vector<Note> take_notes();

 private:
  struct Pace {
    double slowest_run = 0;  ///< Of those that finished, by the clock.
    bool hangs = false;
  };
  struct Order {
    std::size_t build = 0;
    int worker = 0;
    std::optional<double> patience{};  ///< In seconds, if it is less than the program's limits.
  };

  double patience(std::size_t build, double least_seconds) const;
  Built build_for(const Order& order);
  Exit run_unkilled(const Invocation& launch, const std::string& input, int worker, const Deadline& deadline);
  std::optional<Run> run(const Order& order, const Game& game, std::span<const Answer> expected,
                         const Deadline& deadline);
  const std::optional<Build>& debug_build(int worker);
  void locate(Failure& crash, const std::string& input, int worker);

  Supervisors& supervisors_;

  std::mutex mutex_;  // Guards the rest while play() runs.
  Program program_;
  std::vector<Built> builds_;
  std::vector<Pace> paces_;
  double cpu_seconds_ = 0;
  double most_cpu_seconds_ = 0;
  std::uint64_t timeouts_forgiven_ = 0;
  std::uint64_t kills_forgiven_ = 0;
  std::once_flag debug_once_;
  std::optional<Build> debug_;
};

}  // namespace duckchess
