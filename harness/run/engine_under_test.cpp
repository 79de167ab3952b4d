#include "engine_under_test.hpp"

namespace duckchess {

class EngineUnderTest::Judged final : public Process {
 public:
  Judged(EngineUnderTest& engine, const RunSettings& settings)
      : engine_(engine), settings_(settings), conversation_(engine.converse(settings)) {}

  Run ask(const Script& script, const Deadline& deadline) override {
    const std::vector<std::string>& names = engine_.facts_.names;
    Judge judge(script, names, judging_for(settings_, deadline));
    if (judge.done()) return judge.take();
    const auto [exit, placed] = conversation_->exchange(script, judge, deadline);
    if (exit && exit->ending != Ending::cancelled)
      judge.hear_ending(engine_.limits_.failure_at_end(names.back(), *exit, settings_.variant));
    Run run = judge.take();
    run.placed = placed || run.failures.empty() || run.failures[0].symptom < Symptom::crash;
    for (Failure& failure : run.failures) failure.variant = settings_.variant;
    return run;
  }

 private:
  EngineUnderTest& engine_;
  RunSettings settings_;
  std::unique_ptr<Conversation> conversation_;
};

std::unique_ptr<Process> EngineUnderTest::start(const RunSettings& settings) {
  require_resources(facts_.names.back(), engine_needs);
  return std::make_unique<Judged>(*this, settings);
}

std::vector<std::string> EngineUnderTest::command_line(std::vector<std::string> words,
                                                       const Failure& failure) const {
  std::ranges::move(flags(words[0], failure), std::back_inserter(words));
  words.insert(words.begin(), harness_);
  limits_.add_flags(words);
  return words;
}

}  // namespace duckchess
