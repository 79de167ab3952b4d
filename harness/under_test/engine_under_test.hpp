// The one adapter for engines. Each is an executable that is started afresh. They differ in how they are
// started, and in how requests and replies are spelt.
#pragma once

#include "under_test.hpp"

namespace duckchess {

/// One process of an engine.
class Conversation {
 public:
  struct Outcome {
    std::optional<Exit> exit{};  ///< If the process ended, or was stopped.
    bool is_placed = true;       ///< False if replies may have died in a buffer.
  };

  virtual ~Conversation() = default;
  /// Sends the requests, and gives the judge the replies until it is done.
  virtual Outcome exchange(const Script& part, bool is_last, Judge& judge, const Deadline& deadline) = 0;
  /// Whether it is alive, and owes no reply.
  virtual bool is_idle() const = 0;
};

class EngineUnderTest : public UnderTest {
 public:
  std::unique_ptr<Process> start(const RunSettings& settings) final;
  std::vector<std::string> command_line(std::vector<std::string> words, const Failure& failure) const final;
  UnderTest* baseline() const final { return baseline_.get(); }

  /// From now on each script is also run on that engine, and both are asked only what both know. Throws
  /// InputError if that leaves nothing to compare.
  void compare_with(std::unique_ptr<UnderTest> baseline);

 protected:
  /// `harness` is the command that runs `replay`.
  EngineUnderTest(std::string harness, double usual_seconds, const EngineLimits::Chosen& limits)
      : UnderTest(usual_seconds, limits), harness_(std::move(harness)) {}

  virtual std::unique_ptr<Conversation> converse(const RunSettings& settings) = 0;
  /// The flags that choose this engine, for that subcommand.
  virtual std::vector<std::string> flags(const std::string& subcommand, const Failure& failure) const = 0;

 private:
  class Judged;

  std::string harness_;
  std::unique_ptr<UnderTest> baseline_;
};

}  // namespace duckchess
