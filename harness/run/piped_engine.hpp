#pragma once

#include "run/os/launch.hpp"
#include "under_test.hpp"

namespace duckchess {

/// An engine in another process, which speaks the protocol of docs/other-engines.md.
class PipedEngine final : public UnderTest {
 public:
  /// Starts the engine, and asks what it knows. `harness` is the command that runs `replay`, and `command`
  /// what the user gave to --engine. Throws std::runtime_error if it cannot be tested.
  PipedEngine(std::string harness, const std::string& command, Launch launch, std::optional<double> patience,
              const Deadline& deadline = {});

  std::unique_ptr<Process> start(const RunSettings& settings) override;
  std::vector<std::string> command_line(std::vector<std::string> words,
                                        const Failure& failure) const override;

 private:
  class Conversation;

  void greet(Conversation& conversation, const Deadline& deadline);
  void find_what_it_knows(const Deadline& deadline);

  std::string harness_;
  Launch launch_;
  double start_seconds_ = 0;
  std::map<Ask, double> seconds_for_;  // One request of each kind.
};

}  // namespace duckchess
