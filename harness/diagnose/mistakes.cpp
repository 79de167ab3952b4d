#include "mistakes.hpp"

#include <algorithm>
#include <map>

#include "conditions.hpp"
#include "experiments.hpp"
#include "grouping.hpp"
#include "plan/planner.hpp"
#include "unpredicted.hpp"

namespace duckchess {
namespace {

using Games = std::span<const PlayedGame* const>;

/// Keeps the earliest finding for each field, and prefers one that no other mistake comes before.
class Examples {
 public:
  Examples(const Edits& own, const Edits& all) : own_(own), all_(all) {}

  void consider(const Game& game, const Transcript* answers) {
    const std::vector<Failure> failures = predicted_failures(own_, game);
    const std::vector<Failure> together = failures.empty() ? failures : predicted_failures(all_, game);
    for (std::size_t i = 0; i < failures.size(); ++i) {
      const Failure& failure = failures[i];
      const std::size_t after = failure.after.value_or(1);
      const auto same = std::ranges::find(together, after, &Failure::after);
      if (same == together.end() || same->field != failure.field) continue;
      if (answers != nullptr &&
          (answers->size() < after ||
           differing_field(std::get<Answer>(failure.expected), (*answers)[after - 1]) != failure.field))
        continue;
      const std::pair rank(static_cast<std::size_t>(same - together.begin()) != i, after);
      const auto known = best_.find(failure.field);
      if (known != best_.end() && known->second.first <= rank) continue;
      Failure real = answers != nullptr
                         ? wrong_answer(after, std::get<Answer>(failure.expected), (*answers)[after - 1])
                         : failure;
      best_[failure.field] = {rank, finding_of(game, real)};
    }
  }

  bool has_clean_one() const {
    return std::ranges::any_of(best_, [](const auto& each) { return !each.second.first.first; });
  }

  std::vector<Finding> findings() const {
    std::vector<Finding> all;
    all.reserve(best_.size());
    for (const auto& [field, best] : best_) all.push_back(best.second);
    return all;
  }

 private:
  const Edits& own_;
  const Edits& all_;
  std::map<Field, std::pair<std::pair<bool, std::size_t>, Finding>> best_;
};

/// Where another mistake always came first, its scene is set up on its own.
void plan_examples(const Edits& own, const Evidence& evidence, Examples& examples) {
  constexpr int most_plans = 200;
  Rng rng(0);
  int plans = 0;
  for (const Observation& seen : evidence.all()) {
    for (const RuleEdit& edit : own.rules) {
      for (const Question& question : questions_changed(edit, seen)) {
        if (const auto commands = plan(Board::of({}), scene_of({&seen, question, edit.conditions}), rng))
          examples.consider({std::nullopt, *commands}, nullptr);
        if (examples.has_clean_one() || ++plans == most_plans) return;
      }
    }
  }
}

/// How many wrong answers the edits predict, and how many of those came.
std::pair<std::uint64_t, std::uint64_t> count_predictions(const Edits& own, const Edits& all, Games games) {
  std::pair<std::uint64_t, std::uint64_t> counts;
  const bool wrong_state = own.changes_state();
  for (const PlayedGame* game : games) {
    const Evidence evidence({&game, 1}, all);
    if (wrong_state) {  // On the right board, nothing after its first wrong answer can be told apart.
      for (const Failure& failure : predicted_failures(own, game->game)) {
        if (failure.after > evidence.all().size()) break;
        ++counts.first;
        counts.second += evidence.all()[failure.after.value_or(1) - 1].surprise() == Field::none ? 1 : 0;
      }
      continue;
    }
    for (const Observation& seen : evidence.all()) {
      if (seen.index < game->repeated) continue;
      const Prediction plain = predict(seen.ply);
      const Prediction edited = predict(seen.ply, own.rules);
      const bool changes = edited.valid() != plain.valid() || edited.check() != plain.check() ||
                           edited.over != plain.over || edited.misnamed_mover || edited.misnamed_captured;
      const bool came = seen.differs_from(plain) != Field::none;
      if (!changes || (!came && seen.surprise() == Field::none))
        continue;  // Another mistake may undo this one.
      ++counts.first;
      counts.second += came ? 1 : 0;
    }
  }
  return counts;
}

}  // namespace

std::vector<Mistake> mistakes_in(Games games, Games experiments, const Edits& edits) {
  const Evidence evidence(games, edits);
  std::vector<Mistake> mistakes;
  for (const Edits& own : group_into_mistakes(edits)) {
    Examples examples(own, edits);
    for (const PlayedGame* played : games) examples.consider(played->game, &played->answers);
    if (!examples.has_clean_one()) plan_examples(own, evidence, examples);
    if (examples.findings().empty()) continue;
    Cause cause{.edits = own,
                .culprit = culprit_of(own),
                .predicted = count_predictions(own, edits, games).second,
                .new_games = experiments.size()};
    std::tie(cause.new_predictions, cause.new_predictions_met) = count_predictions(own, edits, experiments);
    mistakes.push_back({cause, examples.findings()});
  }
  account_for(evidence.first_surprises(), mistakes);
  return mistakes;
}

bool predicts(const Edits& edits, const Game& game, const Failure& failure) {
  return !edits.empty() && std::ranges::any_of(predicted_failures(edits, game), [&](const Failure& other) {
    return other.after == failure.after && other.field == failure.field;
  });
}

Rule rule_broken(const Cause& cause, const Finding& finding) {
  const Edits& edits = cause.edits;
  if (!edits.start.empty()) return {Topic::start};
  if (!edits.state.empty()) return {Topic::state};
  const auto any = [&](auto test) { return std::ranges::any_of(edits.rules, test); };
  const bool of_legs = any([](const RuleEdit& edit) { return edit.waived == objection::blocked; });
  Rule rule{finding.identity.suspects.front().topic, cause.culprit};
  if (rule.topic <= Topic::reach && of_legs) rule.topic = Topic::legs;
  if (rule.topic == Topic::reach &&
      any([](const RuleEdit& edit) { return edit.effect == Effect::refuses_move; }))
    rule.topic = Topic::moves;
  if (finding.identity.field == Field::check && rule.topic != Topic::check_at_end) {
    // A blocked threat on the board may be a bystander.
    const bool only_legs =
        of_legs && !any([](const RuleEdit& edit) { return edit.effect == Effect::misses_check; });
    rule.topic = only_legs ? Topic::blocked_check : Topic::check;
  }
  // With no history and no start to get wrong, nothing but the piece that moves can be to blame.
  if (edits.empty() && finding.game.start && finding.game.commands.size() == 1 &&
      finding.identity.field == Field::validity)
    rule.kind = finding.identity.suspects.front().kind;
  return rule;
}

}  // namespace duckchess
