#include "condition_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

namespace duckchess {
namespace {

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

    double score() const { return score_of(explained, contradicted, cost); }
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
          if (next.contradicted > 0 && score_of(next.explained, 0, next.cost) > best.score())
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

}  // namespace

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

RuleEdit with_best_conditions(const RuleEdit& blank, const Question& seed, const Evidence& evidence,
                              Kinds kinds) {
  return ConditionSearch(blank, seed, evidence).run(kinds);
}

}  // namespace duckchess
