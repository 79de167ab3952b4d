#pragma once

#include "contest/programs/runner.hpp"
#include "run/under_test.hpp"

namespace duckchess {

/// A solution to the contest's problem. It knows `position start`, once, and `play`.
class ContestProgram final : public UnderTest {
 public:
  /// How the user would run it again.
  struct Origin {
    std::string harness;  ///< The command that runs `replay`.
    bool beyond_contest = false;
    std::string owner{};
  };

  ContestProgram(Program program, Supervisors& supervisors, Origin origin);

  /// For a search that plays many games at once.
  Runner& runner() { return runner_; }

  std::unique_ptr<Process> start(const Manner& manner) override;
  std::vector<std::string> command_line(std::vector<std::string> words,
                                        const Failure& failure) const override;
  std::vector<Note> take_notes() override { return runner_.take_notes(); }

 private:
  Runner runner_;
  Origin origin_;
};

}  // namespace duckchess
