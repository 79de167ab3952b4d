#include "conditions.hpp"

#include <algorithm>

namespace duckchess {
namespace {

/// The pieces that may be behind an imagined check. Those that are really aimed at a captain are all tried.
/// Of the rest, it takes the few whose kind and offset are most often there when check is imagined.
std::vector<std::pair<RuleEdit, Question>> suspects_of(const Observation& surprise,
                                                       const Evidence& evidence) {
  constexpr std::size_t most_far_suspects = 2;
  using namespace objection;
  const Objections over = surprise.ply.after->over ? game_over : 0;
  std::vector<std::pair<RuleEdit, Question>> suspects;
  for (const Objections waived : {Objections{0}, blocked, own_piece, no_movement}) {
    surprise.ply.any_near_check(over | waived, [&](const Question& question) {
      suspects.emplace_back(RuleEdit{Effect::imagines_check, static_cast<Objections>(over | waived)},
                            question);
      return false;
    });
  }

  const RuleEdit far{Effect::imagines_check, static_cast<Objections>(over | out_of_reach)};
  std::vector<std::pair<double, Question>> ranking;
  surprise.ply.any_near_check(
      far.waived, [&](const Question& question) { return ranking.emplace_back(0, question), false; });
  std::vector<std::array<double, 3>> counts(ranking.size());
  for (const Observation& seen : evidence.all()) {
    const Says verdict = says(far, seen);
    for (std::size_t i = 0; verdict != Says::nothing && i < ranking.size(); ++i) {
      const Question& like = ranking[i].second;
      for (const Side side : all_sides) {
        const Square captain = seen.ply.after->captains[index(side)];
        const Square from(captain.x + like.from.x - like.to.x, captain.y + like.from.y - like.to.y);
        if (from.on_board() && seen.ply.after->board[from] == Piece(opponent(side), like.piece().kind()))
          ++counts[i][static_cast<int>(verdict)];
      }
    }
  }
  for (std::size_t i = 0; i < ranking.size(); ++i)
    ranking[i].first = -counts[i][1] / (counts[i][1] + counts[i][2] + 2);
  std::ranges::stable_sort(ranking, {}, &std::pair<double, Question>::first);
  for (std::size_t i = 0; i < std::min(ranking.size(), most_far_suspects); ++i)
    suspects.emplace_back(far, ranking[i].second);
  return suspects;
}

std::vector<std::pair<RuleEdit, Question>> starting_points(const Observation& surprise,
                                                           const Evidence& evidence) {
  const Question move = surprise.ply.move();
  const Prediction& prediction = surprise.prediction;
  switch (surprise.surprise()) {
    case Field::validity:
      if (prediction.by_rules == objection::no_piece) return {};
      return {{surprise.said.valid() ? RuleEdit{Effect::accepts_command, prediction.objections}
                                     : RuleEdit{Effect::refuses_move},
               move}};
    case Field::moved:
      return {{{Effect::misnames_mover}, move}};
    case Field::captured:
      return {{{Effect::misnames_captured}, move}};
    case Field::over:
      return {{{surprise.said.over ? Effect::ends_game : Effect::plays_on}, move}};
    default:
      if (surprise.said.check) return suspects_of(surprise, evidence);
      if (prediction.attackers.empty()) return {};
      return {{{Effect::misses_check}, surprise.ply.check_by(prediction.attackers.first())}};
  }
}

}  // namespace

FittedEdit fit(const RuleEdit& edit, const Evidence& evidence) {
  FittedEdit fitted{edit};
  for (const Observation& seen : evidence.all()) {
    const Says verdict = says(edit, seen);
    if (verdict != Says::nothing &&
        any_question(edit, seen.ply, seen.prediction,
                     [&](const Question& question) { return all_hold(edit.conditions, question); }))
      ++(verdict == Says::yes ? fitted.explained : fitted.contradicted);
    // Several attackers say nothing about any one, but an edit that would hide them all is contradicted.
    const bool hides_all =
        edit.effect == Effect::misses_check && verdict == Says::nothing && seen.said.check &&
        !seen.check_is_stale && !seen.prediction.imagined_check && !seen.prediction.attackers.empty() &&
        !any_question(edit, seen.ply, seen.prediction,
                      [&](const Question& question) { return !all_hold(edit.conditions, question); });
    fitted.contradicted += hides_all ? 1 : 0;
  }
  return fitted;
}

std::optional<FittedEdit> best_edit_for(const Observation& surprise, const Evidence& evidence, Kinds kinds) {
  const auto cost = [](const RuleEdit& edit) {
    double sum = 0;
    for (const Condition& condition : edit.conditions) sum += cost_of(condition);
    return sum;
  };
  const auto score = [&](const FittedEdit& fitted) {
    return score_of(static_cast<double>(fitted.explained), static_cast<double>(fitted.contradicted),
                    cost(fitted.edit));
  };
  std::optional<FittedEdit> best;
  for (const auto& [blank, seed] : starting_points(surprise, evidence)) {
    if (says(blank, surprise) != Says::yes) continue;  // An edit predicted a wrong answer that did not come.
    const FittedEdit fitted = fit(with_best_conditions(blank, seed, evidence, kinds), evidence);
    if (fitted.fits() && (!best || score(fitted) > score(*best))) best = fitted;
  }
  return best;
}

std::vector<Question> questions_changed(const RuleEdit& edit, const Observation& observation) {
  const Prediction plain = predict(observation.ply);
  Prediction edited = plain;
  apply(edit, observation.ply, edited);
  std::vector<Question> questions;
  if (edited.valid() == plain.valid() && edited.check() == plain.check() &&
      (is_about_check(edit.effect) || edit.effect == Effect::accepts_command || edited == plain))
    return questions;
  any_question(edit, observation.ply, plain, [&](const Question& question) {
    if (all_hold(edit.conditions, question)) questions.push_back(question);
    return false;
  });
  return questions;
}

}  // namespace duckchess
