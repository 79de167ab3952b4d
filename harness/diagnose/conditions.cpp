#include "conditions.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

namespace duckchess {
namespace {

/// What an observation says about the edits with one effect: that one applies here, or that none does.
enum class Says : std::uint8_t { nothing, yes, no };

Says says(const RuleEdit& edit, const Observation& seen) {
  const Prediction& now = seen.prediction;
  const auto answer = [](bool relevant, bool yes) {
    return !relevant ? Says::nothing : (yes ? Says::yes : Says::no);
  };
  const bool played = seen.ply.played();
  const bool check_counts = played && !seen.check_is_stale && seen.said.over == seen.ply.after->over;
  switch (edit.effect) {
    case Effect::refuses_move:
      return answer(now.by_rules == 0 && !now.refused, !seen.said.valid());
    case Effect::accepts_command:
      return answer(now.objections == edit.waived, seen.said.valid());
    case Effect::misses_check:  // A check that is seen beside another says nothing about either.
      return answer(check_counts && !now.attackers.empty() &&
                        (!seen.said.check || (now.attackers.single() && !now.imagined_check)),
                    !seen.said.check);
    case Effect::imagines_check:
      return answer(check_counts && !now.check(), seen.said.check);
    case Effect::misnames_mover:
      return answer(played && !now.misnamed_mover, seen.misnames_mover());
    case Effect::misnames_captured:
      return answer(played && !now.misnamed_captured, seen.misnames_captured());
    default:
      return answer(played && now.over != (edit.effect == Effect::ends_game), seen.said.over != now.over);
  }
}

/// Calls visit() on each question that an edit with this effect could be about, until it returns true.
template <class Visit>
bool any_question(const RuleEdit& edit, const Ply& ply, const Prediction& prediction, Visit visit) {
  if (edit.effect == Effect::imagines_check) return ply.any_near_check(edit.waived, visit);
  if (edit.effect != Effect::misses_check) return visit(ply.move());
  for (const Square attacker : prediction.attackers) {
    if (visit(ply.check_by(attacker))) return true;
  }
  return false;
}

/// Enough conditions can fence off any few answers. This allows for one piece's one move from one square.
constexpr double most_cost = 8.4;

/// At most `most` of the items, evenly spaced.
template <class Item>
std::vector<Item> thinned(const std::vector<Item>& items, std::size_t most) {
  if (items.size() <= most) return items;
  std::vector<Item> kept;
  kept.reserve(most);
  for (std::size_t i = 0; i < most; ++i) kept.push_back(items[i * items.size() / most]);
  return kept;
}

/// A beam search over sets of the conditions that hold for one question. It works on a sample of the
/// evidence, to which it adds whatever contradicts its best set, until little or nothing does.
class ConditionSearch {
 public:
  ConditionSearch(const RuleEdit& blank, const Question& seed, const Evidence& evidence) : blank_(blank) {
    std::vector<const Observation*> surprises;
    for (const Observation& seen : evidence.all()) {
      const Says verdict = says(blank, seen);
      if (verdict != Says::nothing) (verdict == Says::yes ? surprises : denials_).push_back(&seen);
    }
    // Of several pieces that might give an imagined check, any one will do, so each surprise is a word of
    // bits.
    std::vector<std::vector<Question>> groups;
    std::vector<Question> everyone;
    for (const Observation* seen : thinned(surprises, most_surprises)) {
      std::vector<Question>& group = groups.emplace_back();
      any_question(blank, seen->ply, seen->prediction, [&](const Question& question) {
        group.push_back(everyone.emplace_back(question));
        return group.size() == word_bits;
      });
    }
    weight_ =
        static_cast<double>(surprises.size()) / static_cast<double>(std::max<std::size_t>(groups.size(), 1));
    conditions_ = conditions_for(seed, everyone);
    columns_.resize(conditions_.size() + 1);
    for (const std::vector<Question>& group : groups) add_word(group);
    surprise_words_ = groups.size();
    for (const std::vector<Condition>& like : {std::vector<Condition>{}, {conditions_.front()}})
      add_denials(like, first_denials);
  }

  RuleEdit run(Kinds kinds) {
    RuleEdit edit = blank_;
    for (int round = 0; round < most_rounds; ++round) {
      const Candidate best = search(kinds);
      edit.conditions.clear();
      for (const std::size_t i : best.chosen) edit.conditions.push_back(conditions_[i]);
      std::ranges::sort(edit.conditions);
      edit.conditions.erase(std::unique(edit.conditions.begin(), edit.conditions.end()),
                            edit.conditions.end());
      if (round + 1 == most_rounds || add_denials(edit.conditions, word_bits) == 0) break;
    }
    return edit;
  }

 private:
  // Budgets. Larger ones find rarer and longer conditions, in proportionally more time.
  static constexpr std::size_t word_bits = 64;
  static constexpr std::size_t most_surprises = 96;
  static constexpr std::size_t first_denials = 192;
  static constexpr int most_rounds = 8;
  static constexpr std::size_t beam_width = 6;
  static constexpr std::size_t most_conditions = 5;

  using Bits = std::vector<std::uint64_t>;
  struct Candidate {
    std::vector<std::size_t> chosen;
    Bits bits;
    double cost = 0;
    double explained = 0;
    double contradicted = 0;

    double score() const { return 4 * explained - 14 * contradicted - cost; }
  };

  /// The last column is of the questions that exist.
  void add_word(std::span<const Question> questions) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      std::uint64_t word = 0;
      for (std::size_t bit = 0; bit < questions.size(); ++bit)
        word |= std::uint64_t{i == conditions_.size() || holds(conditions_[i], questions[bit])} << bit;
      columns_[i].push_back(word);
    }
  }

  /// Adds some that meet these conditions and are not in the sample yet, and returns how many.
  std::size_t add_denials(const std::vector<Condition>& conditions, std::size_t most) {
    constexpr std::size_t stride = 7919;  // A prime, so that it visits them all, and neighbours far apart.
    std::vector<Question> found;
    const std::size_t count = denials_.size();
    for (std::size_t i = 0; i < count && found.size() < most; ++i) {
      const Observation& seen = *denials_[count % stride == 0 ? i : i * stride % count];
      any_question(blank_, seen.ply, seen.prediction, [&](const Question& question) {
        if (all_hold(conditions, question) &&
            sampled_.emplace(question.situation, question.from, question.to).second)
          found.push_back(question);
        return false;
      });
    }
    for (std::size_t first = 0; first < found.size(); first += word_bits)
      add_word(std::span(found).subspan(first, std::min(word_bits, found.size() - first)));
    return found.size();
  }

  /// The candidate's numbers with one more column. Its bits are left to extend().
  Candidate measure(const Candidate& from, std::size_t column) const {
    std::size_t explained = 0;
    int contradicted = 0;
    const Bits& bits = columns_[column];
    for (std::size_t i = 0; i < surprise_words_; ++i) explained += (from.bits[i] & bits[i]) != 0 ? 1 : 0;
    for (std::size_t i = surprise_words_; i < bits.size(); ++i)
      contradicted += std::popcount(from.bits[i] & bits[i]);
    return {{},
            {},
            from.cost + (column < conditions_.size() ? cost_of(conditions_[column]) : 0),
            weight_ * static_cast<double>(explained),
            static_cast<double>(contradicted)};
  }

  Candidate extend(const Candidate& from, std::size_t column) const {
    Candidate next = measure(from, column);
    next.chosen = from.chosen;
    next.chosen.insert(std::ranges::upper_bound(next.chosen, column), column);
    next.bits = from.bits;
    for (std::size_t i = 0; i < next.bits.size(); ++i) next.bits[i] &= columns_[column][i];
    return next;
  }

  Candidate search(Kinds kinds) const {
    Candidate root = measure({{}, columns_.back()}, conditions_.size());
    root.bits = columns_.back();
    if (kinds == Kinds::one) root = extend(root, 0);
    // FOIL's gain: how much surer the conditions make a surprise, for each one that they keep.
    const auto sureness = [&](const Candidate& each) {
      return std::log2((each.explained + 0.1) / (each.explained + weight_ * each.contradicted + 0.1));
    };
    const auto promise = [&](const Candidate& each) {
      return each.explained * (sureness(each) - sureness(root)) - each.cost / 4;
    };

    Candidate best = root;
    std::vector<Candidate> beam{root};
    for (std::size_t depth = 0; depth < most_conditions && !beam.empty(); ++depth) {
      std::vector<std::tuple<double, std::size_t, std::size_t>> ranking;
      for (std::size_t parent = 0; parent < beam.size(); ++parent) {
        for (std::size_t column = 0; column < conditions_.size(); ++column) {
          const Candidate next = measure(beam[parent], column);
          if (next.contradicted == beam[parent].contradicted || next.cost > most_cost) continue;
          if (next.score() > best.score()) best = extend(beam[parent], column);
          if (next.contradicted > 0 && 4 * next.explained - next.cost > best.score())
            ranking.emplace_back(-promise(next), parent, column);
        }
      }
      std::ranges::sort(ranking);
      std::vector<Candidate> next_beam;
      // Most mistakes are about one kind of piece, and many about one of its steps, so those always stay in.
      if (depth == 0) next_beam.push_back(extend(root, 0));
      if (depth == 1) next_beam.push_back(extend(extend(root, 0), 2));
      for (const auto& [rank, parent, column] : ranking) {
        if (next_beam.size() == beam_width) break;
        Candidate next = extend(beam[parent], column);
        if (std::ranges::count(next_beam, next.bits, &Candidate::bits) == 0)
          next_beam.push_back(std::move(next));
      }
      beam = std::move(next_beam);
    }
    return best;
  }

  const RuleEdit& blank_;
  std::vector<const Observation*> denials_;
  std::set<std::tuple<const Situation*, Square, Square>> sampled_;
  std::vector<Condition> conditions_;  // In the order of Fact, so 0 is the kind and 2 the offset.
  std::vector<Bits> columns_;
  std::size_t surprise_words_ = 0;
  double weight_ = 1;  // How many surprises each one in the sample stands for.
};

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
    return 4 * static_cast<double>(fitted.explained) - 14 * static_cast<double>(fitted.contradicted) -
           cost(fitted.edit);
  };
  std::optional<FittedEdit> best;
  for (const auto& [blank, seed] : starting_points(surprise, evidence)) {
    if (says(blank, surprise) != Says::yes) continue;  // An edit predicted a wrong answer that did not come.
    const FittedEdit fitted = fit(ConditionSearch(blank, seed, evidence).run(kinds), evidence);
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
