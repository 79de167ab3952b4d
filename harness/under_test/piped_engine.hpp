#pragma once

#include "engine_under_test.hpp"
#include "support/system/launch.hpp"

namespace duckchess {

/// An engine in another process, which speaks the protocol of docs/other-engines.md.
class PipedEngine final : public EngineUnderTest {
 public:
  /// Starts the engine, and asks what it knows. `harness` is the command that runs `replay`, and `command`
  /// what the user gave to --engine. Throws std::runtime_error if it cannot be tested.
  PipedEngine(std::string harness, const std::string& command, Launch launch,
              const EngineLimits::Chosen& limits, const Deadline& deadline = {});

 private:
  class ThroughLines;
  struct Probing;

  std::unique_ptr<Conversation> converse(const RunSettings& settings) override;
  std::vector<std::string> flags(const std::string& subcommand, const Failure& failure) const override;
  void greet(ThroughLines& conversation, const Deadline& deadline);
  bool answers(const RequestKind& kind, const std::string& requests, Probing& probing);
  std::string reply_to(std::string_view request, Probing& probing);
  bool knows(const RequestKind& kind, Probing& probing);
  void find_what_it_knows(const Deadline& deadline);

  Launch launch_;
  std::map<Ask, double> seconds_for_;  // One request of each kind.
};

}  // namespace duckchess
