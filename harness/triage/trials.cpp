#include "trials.hpp"

#include <cmath>

#include "compare/examine.hpp"

namespace duckchess {

namespace {

/// It takes every ply to have as many moves as the first two.
double largest_count_in(const Script& script) {
  double largest = 0;
  for (const GameScript& game : script) {
    for (std::size_t i = 0; i < game.requests.size(); ++i) {
      constexpr int deepest_that_is_always_small = 3;
      if (game.requests[i].depth <= deepest_that_is_always_small) continue;
      const Board board = followed(game, i).board();
      const std::size_t two_plies =
          board.move_count() * Board(with_turn_passed(board.position())).move_count();
      largest = std::max(largest, std::pow(static_cast<double>(two_plies), game.requests[i].depth / 2.0));
    }
  }
  return largest;
}

Run ask_kept(std::unique_ptr<Process>& kept, UnderTest& tested, const RunSettings& settings,
             const Script& script, const Deadline& deadline) {
  if (!kept || !kept->can_go_on()) kept.reset(), kept = tested.start(settings);
  return kept->ask(script, deadline);
}

}  // namespace

Trials Trials::in_one_process() const {
  Trials same = *this;
  if (tries == 1 && tested.facts().known.has(Ask::position))
    same.kept = std::make_shared<std::unique_ptr<Process>>();
  return same;
}

void Trials::allow_counts_like(const Script& script) {
  most_leaves = std::max(most_leaves, 4 * largest_count_in(script));
}

Run Trials::run(const Script& script, RunSettings settings, const Deadline& deadline) const {
  const auto allowed = [&](const GameScript& game) { return !game.start || allows(material, *game.start); };
  if (!std::ranges::all_of(script, allowed) || !may_ask(script)) return {};
  if (settings.purpose == RunSettings::Purpose::chase && largest_count_in(script) > most_leaves) return {};
  if (of_reference) {
    const std::optional<Failure> broken = questions_about(game_of(script.back()), {}, {}).broken_by_reference;
    return {broken ? std::vector{*broken} : std::vector<Failure>{}};
  }
  settings.variant = variant;
  if (kept && !deadline.passed()) return ask_kept(*kept, tested, settings, script, deadline);
  Run done;
  for (int left = tries; left > 0 && done.failures.empty() && !done.cut_short; --left)
    done =
        deadline.passed() ? Run{.failures = {}, .cut_short = true} : tested.run(script, settings, deadline);
  return done;
}

GameOracle Trials::oracle(Request like, std::optional<Symptom> chased, const Deadline* deadline) const {
  return [=, this](const Game& game) -> std::vector<Failure> {
    if (!game.commands.empty() && !tested.facts().known.has(Ask::play)) return {};
    const Script script = questions_like(like, game);
    std::vector<Failure> failures = (chased ? chase(script, *chased, *deadline) : run(script)).failures;
    if (!game.commands.empty())
      std::erase_if(failures, [&](const Failure& each) { return each.at.game + 1 < script.size(); });
    return failures;
  };
}

Transcriber transcriber_of(UnderTest& tested, Variant variant, Request like, const Deadline* deadline) {
  return [=, &tested, experiments = 0,
          kept = std::make_shared<std::unique_ptr<Process>>()](const Game& game) mutable {
    tested.diagnosis_progress(Note({"diagnosing: experiment {0}", "正在诊断：第 {0} 次试验"}, ++experiments));
    const Script script = questions_like(like, game);
    const Deadline endless;
    return ask_kept(*kept, tested, {RunSettings::Purpose::evidence, variant}, script,
                    deadline != nullptr ? *deadline : endless)
        .answers;
  };
}

}  // namespace duckchess
