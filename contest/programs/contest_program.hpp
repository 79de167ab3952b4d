#pragma once

#include <mutex>

#include "output.hpp"
#include "program.hpp"
#include "supervisor.hpp"
#include "under_test/under_test.hpp"

namespace duckchess {

/// The judge's word on the answers that could be read, among the flaws in their form.
Run judged(const Script& script, std::span<const std::string> names, const Transcript& right,
           Reading reading);

/// A solution to the contest's problem. It knows `position start`, once, and `play`. Each game is a process
/// of its own, so as many threads as there are supervisors may start and ask them.
class ContestProgram final : public UnderTest {
 public:
  /// How the user would run it again.
  struct Origin {
    std::string harness{};  ///< The command that runs `replay`.
    bool beyond_contest = false;
    std::string owner{};
  };

  /// It refers to the supervisors.
  ContestProgram(Program program, Supervisors& supervisors, Origin origin);

  std::unique_ptr<Process> start(const RunSettings& settings) override;
  Words command_line(Words words, const Failure& failure) const override;
  std::vector<Note> take_notes() override;

  int jobs() const { return supervisors_.jobs(); }
  bool can_be_sanitized() const { return program_.rebuild != nullptr; }

  double cpu_seconds() const;                 ///< Of all its runs so far.
  double slowest_run(Variant variant) const;  ///< Of those that finished, by the clock.

 private:
  class OneGame;

  /// From then on, it gives up on a run that takes several times longer than any that has finished.
  bool has_hung() const { return limits_.expects_hangs_in(Ask::play); }
  const Build& build(Variant variant);
  Invocation invocation_for(const RunSettings& settings, std::size_t commands);
  Exit execute(const Invocation& invocation, const std::string& input, const Deadline& deadline);
  void require_that_it_starts(const Invocation& invocation, const Exit& exit);
  void locate(Failure& crash, const std::string& input);
  Run play_once(const Script& script, const RunSettings& settings, const Deadline& deadline);
  Run play(const Script& script, const RunSettings& settings, const Deadline& deadline);

  Program program_;
  Supervisors& supervisors_;
  Origin origin_;
  std::atomic<bool> has_answered_ = false;
  std::atomic<bool> sanitizers_locate_ = true;
  std::atomic<std::uint64_t> timeouts_forgiven_ = 0;
  std::atomic<std::uint64_t> kills_forgiven_ = 0;

  std::mutex building_;
  std::map<Variant, Build> builds_;  // Each is made when it is first needed.

  mutable std::mutex mutex_;  // Guards the rest.
  std::map<Variant, double> slowest_runs_;
  double cpu_seconds_ = 0;
  std::optional<std::string>
      said_instead_;  // Its standard error, in a game that it failed without an answer.
};

}  // namespace duckchess
