#include "engine_under_test.hpp"

namespace duckchess {

class EngineUnderTest::Judged final : public Process {
 public:
  Judged(EngineUnderTest& engine, const RunSettings& settings)
      : engine_(engine), settings_(settings), conversation_(engine.converse(settings)) {
    const bool compares = settings.chased == Symptom::none || settings.chased == Symptom::unlike_baseline;
    if (engine.baseline_ && settings.variant == Variant::usual && compares)
      baseline_ = engine.baseline_->start({RunSettings::Purpose::count});
  }

  Run ask(const Questions& questions, const Deadline& deadline) override {
    Run old = baseline_ ? baseline_->ask(questions, deadline) : Run{};
    if (old.cut_short) return old;
    Judge::Options options = judging_for(settings_, deadline);
    options.hash_bits = engine_.facts_.abilities.hash_bits;
    options.baseline = std::move(old.statements);
    options.passed = questions.passed();
    Run run = judged(questions, options, deadline);
    engine_.asked_.add_like_baseline(run.like_baseline);
    if (old.failures.empty() || !run.failures.empty() || settings_.purpose != RunSettings::Purpose::verdict)
      return run;
    throw Error({"the baseline has failed, so nothing can be compared with it:\n{0}",
                 "基准版本自己出错了，因此无法比较：\n{0}"},
                Note::of([&] { return to_string(old.failures[0].details); }));
  }

  bool can_go_on() const override {
    return conversation_->is_idle() && (!baseline_ || baseline_->can_go_on());
  }

 private:
  Run judged(const Questions& questions, const Judge::Options& options, const Deadline& deadline) {
    std::optional<Judge> judge;
    Run run;
    questions.each_part([&](const Script& part, bool is_last) {
      if (judge) {
        judge->go_on_with(part);
      } else {
        judge.emplace(part, engine_.facts_.names, options);
      }
      const bool is_placed = judge->done() || exchange(part, is_last, *judge, deadline);
      const bool has_passed = judge->has_passed();
      if (has_passed) engine_.asked_.add(part);
      if (has_passed && !is_last && !deadline.passed()) return true;

      run = judge->take();
      run.cut_short = run.cut_short || (has_passed && !is_last);
      // What comes before a failure has been compared, and so has the request that failed.
      const bool is_for_a_verdict = settings_.purpose == RunSettings::Purpose::verdict;
      if (is_for_a_verdict && !run.failures.empty() && run.failures[0].is_placed)
        engine_.asked_.add(cut_after(part, run.failures[0].at));
      for (Failure& failure : run.failures) {
        failure.variant = settings_.variant;
        if (!is_placed && is_of_the_process(failure.symptom)) failure.is_placed = false;
      }
      return has_passed && is_last;
    });
    return run;
  }

  /// Returns whether it is known at which request the process ended, if it did.
  bool exchange(const Script& part, bool is_last, Judge& judge, const Deadline& deadline) {
    const auto [exit, is_placed] = conversation_->exchange(part, is_last, judge, deadline);
    if (exit && exit->ending != Ending::cancelled && !judge.failed())
      judge.hear_ending(
          engine_.limits_.failure_at_end(engine_.facts_.names.back(), *exit, settings_.variant));
    return is_placed;
  }

  EngineUnderTest& engine_;
  RunSettings settings_;
  std::unique_ptr<Conversation> conversation_;
  std::unique_ptr<Process> baseline_;
};

std::unique_ptr<Process> EngineUnderTest::start(const RunSettings& settings) {
  require_resources(facts_.names.back(), engine_needs);
  return std::make_unique<Judged>(*this, settings);
}

std::vector<std::string> EngineUnderTest::command_line(std::vector<std::string> words,
                                                       const Failure& failure) const {
  std::ranges::move(flags(words[0], failure), std::back_inserter(words));
  words.insert(words.begin(), harness_);
  if (failure.symptom == Symptom::unlike_baseline)
    words.insert(words.end(), {"--baseline", baseline_->facts().names[0]});
  limits_.add_flags(words);
  return words;
}

void EngineUnderTest::compare_with(std::unique_ptr<UnderTest> baseline) {
  if (facts_.failed_when_met) return;  // That is what the run will report.
  const Facts& old = baseline->facts();
  Abilities& abilities = facts_.abilities;
  facts_.known.keep_only(old.known);
  abilities.own.keep_only(old.known);
  std::erase_if(abilities.actions, [&](Action each) { return !old.abilities.has(each); });
  if (!abilities.own.has(Ask::inspect) && abilities.actions.empty())
    throw Error(
        {"--baseline compares the values of `inspect` and of actions, and the two builds have none of those "
         "in common",
         "--baseline 比较的是 `inspect` 和各个操作给出的值，但这两个版本没有共同的"});
  facts_.can.has_fuzz_targets = false;  // A target has only the reference beside it.
  baseline_ = std::move(baseline);
}

}  // namespace duckchess
