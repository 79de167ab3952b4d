#include "unpredicted.hpp"

#include <algorithm>

namespace duckchess {
namespace {

using Surprises = std::vector<const Observation*>;

/// Fewer failures than this may have anything in common by chance.
constexpr std::size_t enough_to_generalise = 6;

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
    const auto about_history = [](const RuleEdit& edit) { return edit.has_fact(is_about_history); };
    return edits.changes_state() || std::ranges::any_of(edits.rules, about_history) ||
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

void account_for(std::vector<const Observation*> surprises, std::vector<Mistake>& mistakes) {
  add_unpredicted(std::move(surprises), mistakes);
  fold_doubtful_checks(mistakes);
}

}  // namespace duckchess
