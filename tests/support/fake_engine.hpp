#pragma once

#include "under_test/under_test.hpp"

namespace duckchess::test {

/// What is under test, with no process: the reference, whose replies a fault may spoil.
class FakeEngine final : public UnderTest {
 public:
  /// What one pretended process knows.
  struct Memory {
    int process;  ///< How many were started before it.
    int games = 0;
    bool flag = false;
    std::optional<Symptom> ending{};  ///< Set it to stop without replying.
    CrashSite site{};
    Position position{};  ///< After the latest request.
  };
  using Fault = std::function<void(Memory&, Request, Reply&)>;

  explicit FakeEngine(Fault fault = [](Memory&, Request, Reply&) {}, const Abilities& abilities = {});

  std::unique_ptr<Process> start(const RunSettings& settings) override;
  std::vector<std::string> command_line(std::vector<std::string> words,
                                        const Failure& /*failure*/) const override {
    return words;
  }

 private:
  Fault fault_;
  int started_ = 0;
};

/// The answer in a reply, if it is that of a valid move.
inline Answer* move_in(Reply& reply) {
  Answer* const answer = std::get_if<Answer>(&reply);
  return answer != nullptr && answer->valid() ? answer : nullptr;
}

}  // namespace duckchess::test
