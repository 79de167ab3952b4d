#include "trials.hpp"

#include "compare/examine.hpp"

namespace duckchess {

Run Trials::run(const Script& script, Manner manner, const Deadline& deadline) const {
  const auto allowed = [&](const GameScript& game) { return !game.start || allows(material, *game.start); };
  if (!std::ranges::all_of(script, allowed)) return {};
  if (of_reference) {
    const std::optional<Failure> broken = questions_about(game_of(script.back()), {}, {}).broken_by_reference;
    return {broken ? std::vector{*broken} : std::vector<Failure>{}};
  }
  manner.variant = variant;
  Run done;
  for (int left = tries; left > 0 && done.failures.empty() && !done.cut_short; --left)
    done = deadline.passed() ? Run{.failures = {}, .cut_short = true} : tested.run(script, manner, deadline);
  return done;
}

Oracle Trials::oracle(Request like, std::optional<Symptom> chased, const Deadline* deadline) const {
  return [=, this](const Game& game) -> std::vector<Failure> {
    if (!game.commands.empty() && !tested.facts().known.has(Ask::play)) return {};
    const Script script = questions_like(like, game);
    return (chased ? chase(script, *chased, *deadline) : run(script)).failures;
  };
}

Transcriber transcriber_of(UnderTest& tested, Variant variant, Request like, const Deadline* deadline) {
  return [=, &tested](const Game& game) {
    const Script script = questions_like(like, game);
    const Deadline endless;
    return tested.run(script, {Manner::Purpose::evidence, variant}, deadline != nullptr ? *deadline : endless)
        .answers;
  };
}

}  // namespace duckchess
