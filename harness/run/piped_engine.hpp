#pragma once

#include "programs/program.hpp"
#include "under_test.hpp"

namespace duckchess {

/// An engine in another process, which speaks the protocol of docs/other-engines.md.
class PipedEngine final : public UnderTest {
 public:
  /// Builds the engine if it is a source file, starts it, and asks what it knows. `harness` is the command
  /// that runs `replay`. Throws std::runtime_error if it cannot be tested.
  PipedEngine(std::string harness, const std::string& command, const ProgramOptions& options,
              const Deadline& deadline = {});

  std::unique_ptr<Process> start(const Manner& manner) override;
  std::vector<std::string> command_line(std::vector<std::string> words,
                                        const Failure& failure) const override;
  std::vector<Note> take_notes() override { return std::exchange(notes_, {}); }

 private:
  class Conversation;

  void greet(Conversation& conversation, const Deadline& deadline);
  void find_what_it_knows(const Deadline& deadline);

  std::string harness_;
  Supervisor workshop_;  // Holds it, if it was built from source.
  Launch launch_;
  std::vector<Note> notes_;
  double start_seconds_ = 0;
  std::map<Ask, double> seconds_for_;  // One request of each kind.
};

}  // namespace duckchess
