#include "mistakes.hpp"

#include <algorithm>
#include <map>

#include "conditions.hpp"
#include "experiments.hpp"
#include "grouping.hpp"
#include "plan/planner.hpp"

namespace duckchess {
namespace {

using Games = std::span<const PlayedGame* const>;
using Surprises = std::vector<const Observation*>;

/// Fewer failures than this may have anything in common by chance.
constexpr std::size_t enough_to_generalise = 6;

Game cut_after(Game game, std::size_t commands) {
  game.commands.resize(commands);
  return game;
}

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
  const bool wrong_state = !own.start.empty() || !own.state.empty();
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
      Prediction edited = plain;
      for (const RuleEdit& edit : own.rules) apply(edit, seen.ply, edited);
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

/// The surprise as a failure of its game, unless the program was out of step by then, or was right.
std::optional<Finding> as_finding(const Observation& surprise) {
  const PlayedGame& played = *surprise.source;
  const std::vector<Answer> right = right_answers(cut_after(played.game, surprise.index + 1));
  const auto in_step = [](Answer a, Answer b) { return a.valid() == b.valid(); };
  if (right.back() == surprise.said ||
      !std::equal(right.begin(), right.end() - 1, played.answers.begin(), in_step))
    return std::nullopt;
  return finding_of(played.game, wrong_answer(right.size(), right.back(), surprise.said));
}

bool involves(const Observation& surprise, Kind kind) {
  return std::ranges::any_of(questions_in_doubt(surprise),
                             [&](const Question& each) { return each.piece().is(kind); });
}

/// The plain facts that every one of these surprises has.
std::vector<Condition> in_common(const Surprises& surprises) {
  if (surprises.size() < enough_to_generalise) return {};
  std::vector<Condition> best;
  for (const Question& seed : questions_in_doubt(*surprises.front())) {
    std::vector<Condition> shared;
    for (const Condition& condition : conditions_for(seed, {})) {
      const bool telling =
          condition.fact <= Fact::shape ||
          (is_about_place(condition.fact) && condition.fact != Fact::to_rank) ||
          ((condition.fact == Fact::target_occupied || condition.fact == Fact::after_invalid) &&
           condition.value == 1 && !seed.about_check);
      const bool implied =
          condition.fact == Fact::shape && std::ranges::count(shared, Fact::offset, &Condition::fact) > 0;
      if (!telling || implied || condition.compare != Condition::Compare::is) continue;
      shared.push_back(condition);
      const auto has_them = [&](const Observation* each) {
        return std::ranges::any_of(questions_in_doubt(*each),
                                   [&](const Question& question) { return all_hold(shared, question); });
      };
      if (!std::ranges::all_of(surprises, has_them)) shared.pop_back();
    }
    if (shared.size() > best.size()) best = shared;
  }
  return best;
}

void put_down_to(Mistake& mistake, Surprises surprises) {
  mistake.cause.unpredicted += surprises.size();
  std::ranges::stable_sort(surprises, {}, &Observation::index);
  for (const Observation* surprise : surprises) {
    mistake.surprising_games.push_back(surprise->source->game);
    std::optional<Finding> finding = as_finding(*surprise);
    const auto same_sort = [&](const Finding& other) {
      return other.identity.field == finding->identity.field &&
             other.identity.suspects.back().topic == finding->identity.suspects.back().topic;
    };
    if (finding && std::ranges::none_of(mistake.unpredicted, same_sort))
      mistake.unpredicted.push_back(std::move(*finding));
  }
}

/// Takes out those that involve this kind of piece.
Surprises take_involving(Surprises& surprises, Kind kind) {
  Surprises taken;
  std::erase_if(surprises, [&](const Observation* each) {
    return involves(*each, kind) && (taken.push_back(each), true);
  });
  return taken;
}

/// Takes out those that begin or end on a row or column that the edit singles out, as a wrong edge does.
Surprises take_on_same_line(Surprises& surprises, const RuleEdit& edit) {
  const auto on_line = [&](const Observation* each) {
    const Command command = each->ply.command;
    return std::ranges::any_of(edit.conditions, [&](const Condition& line) {
      const bool row = line.fact == Fact::from_row || line.fact == Fact::to_row;
      const bool column = line.fact == Fact::from_column || line.fact == Fact::to_column;
      return each->surprise() == Field::validity &&
             ((row && (command.from.x == line.value || command.to.x == line.value)) ||
              (column && (command.from.y == line.value || command.to.y == line.value)));
    });
  };
  Surprises taken;
  std::ranges::copy_if(surprises, std::back_inserter(taken), on_line);
  // Any failure is on some line now and then.
  if (taken.size() < enough_to_generalise || 2 * taken.size() < surprises.size()) return {};
  std::erase_if(surprises, on_line);
  return taken;
}

/// The fewest kinds, if there are at most three, that all but a stray few of the surprises involve, each
/// often.
std::vector<std::pair<Kind, Surprises>> split_by_kind(Surprises surprises) {
  constexpr std::size_t most_kinds = 3;
  const std::size_t strays = surprises.size() / 10;
  std::vector<std::pair<Kind, Surprises>> parts;
  while (surprises.size() > strays && parts.size() < most_kinds) {
    const auto involved = [&](Kind kind) {
      return std::ranges::count_if(surprises, [&](const Observation* each) { return involves(*each, kind); });
    };
    const Kind kind = std::ranges::max(all_kinds, {}, involved);
    if (parts.emplace_back(kind, take_involving(surprises, kind)).second.size() < enough_to_generalise)
      return {};
  }
  if (surprises.size() > strays) return {};
  if (!parts.empty()) std::ranges::copy(surprises, std::back_inserter(parts.front().second));
  return parts;
}

void add_unpredicted(Surprises left, std::vector<Mistake>& mistakes) {
  std::erase_if(left, [](const Observation* each) { return !as_finding(*each); });
  for (Mistake& mistake : mistakes) {
    for (const RuleEdit& edit : mistake.cause.edits.rules) {
      if (const std::optional<Kind> kind = edit.kind()) put_down_to(mistake, take_involving(left, *kind));
      if (!edit.kind()) put_down_to(mistake, take_on_same_line(left, edit));
    }
  }
  // If it is always one square, it is not the pieces that go there.
  const std::vector<Condition> shared = in_common(left);
  const bool one_target =
      std::ranges::count_if(shared,
                            [](const Condition& each) {
                              return each.fact == Fact::to_row || each.fact == Fact::to_column;
                            }) == 2 &&
      std::ranges::count(shared, Fact::kind, &Condition::fact) == 0;
  const auto parts = split_by_kind(one_target ? Surprises{} : left);
  // What is left may be more of a board that has gone wrong, or of a mistake that is known to be untidy.
  const auto general = std::ranges::find_if(mistakes, [&](const Mistake& each) {
    const Edits& edits = each.cause.edits;
    const auto about_history = [](const RuleEdit& edit) {
      return std::ranges::any_of(edit.conditions, is_about_history, &Condition::fact);
    };
    return !edits.start.empty() || !edits.state.empty() || std::ranges::any_of(edits.rules, about_history) ||
           (parts.empty() && (!each.cause.culprit || each.cause.unpredicted > 0 ||
                              std::ranges::any_of(edits.rules, adds_steps)));
  });
  if (general != mistakes.end()) return put_down_to(*general, left);
  for (const auto& [kind, surprises] : parts)
    put_down_to(mistakes.emplace_back(Mistake{{.in_common = in_common(surprises), .culprit = kind}}),
                surprises);
  if (parts.empty() && !left.empty())
    put_down_to(mistakes.emplace_back(Mistake{{.in_common = shared}}), left);
}

/// A piece that reaches squares in a way that is not understood gives checks that seem to come from any
/// other.
void fold_doubtful_checks(std::vector<Mistake>& mistakes) {
  constexpr std::uint64_t beyond_doubt = 40;
  const auto doubtful = [](const Mistake& each) {
    const std::vector<RuleEdit>& rules = each.cause.edits.rules;
    return !rules.empty() && std::ranges::all_of(rules, is_about_check, &RuleEdit::effect) &&
           std::ranges::any_of(rules, adds_steps) &&
           (!each.cause.culprit || each.cause.predicted < beyond_doubt);
  };
  const auto untidy = std::ranges::find_if(mistakes, [&](const Mistake& each) {
    return each.cause.unpredicted >= enough_to_generalise && !doubtful(each);
  });
  if (untidy == mistakes.end()) return;
  for (const Mistake& each : mistakes) {
    if (!doubtful(each)) continue;
    for (const auto* findings : {&each.predicted, &each.unpredicted})
      std::ranges::copy(*findings, std::back_inserter(untidy->unpredicted));
  }
  std::erase_if(mistakes, doubtful);
}

}  // namespace

std::vector<Question> questions_in_doubt(const Observation& surprise) {
  if (surprise.prediction.by_rules == objection::no_piece) return {};
  if (surprise.surprise() != Field::check) return {surprise.ply.move()};
  std::vector<Question> questions;
  surprise.ply.any_near_check(surprise.said.check ? objection::blocked : 0,
                              [&](const Question& question) { return questions.push_back(question), false; });
  return questions;
}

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
  add_unpredicted(evidence.first_surprises(), mistakes);
  fold_doubtful_checks(mistakes);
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
