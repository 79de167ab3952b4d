#include "diagnose/fitting.hpp"

#include <bit>
#include <utility>

#include "diagnose/fitting_legs.hpp"

namespace duckchess {
namespace {

using Effect = RuleEdit::Effect;

/// The questions to which an edit must apply, and those to which it must not.
struct Examples {
  std::vector<Question> yes;
  std::vector<Question> no;
};

void add_checks(const RuleEdit& blank, const Observation& seen, std::span<const RuleEdit> known,
                Examples& examples) {
  const bool predicted = seen.ply.after->check != ((seen.predicted & bit_of(Field::check)) != 0);
  if (!seen.shows_check() || predicted != (blank.effect == Effect::refuses)) return;
  std::vector<Question> questions =
      possible_checks(*seen.ply.after, predicted ? known : std::span(&blank, 1));
  std::erase_if(questions, [&](const Question& each) {
    return predicted ? !reaches(each, known) : objections_to(each) != blank.waived;
  });
  // Where it says check, that says nothing of any one piece among several.
  if (seen.said.check && questions.size() > 1 && predicted) return;
  std::ranges::copy(questions, std::back_inserter(seen.said.check != predicted ? examples.yes : examples.no));
}

/// Whether the edit, if its conditions held, would change the answer to this command.
bool would_change(const RuleEdit& blank, const Observation& seen) {
  if (blank.effect != Effect::reports) return objections_to(seen.ply.move()) == blank.waived;
  const bool was_answered_as_a_move = seen.ply.played && seen.wrong != bit_of(Field::validity);
  return blank.reports_on(seen.ply.move(), seen.ply.after->over) && was_answered_as_a_move &&
         seen.ply.truth(blank.field) != blank.said;
}

/// For an edit that has no conditions yet.
Examples examples_for(const RuleEdit& blank, const Evidence& evidence, std::span<const RuleEdit> known) {
  const Fields field = bit_of(blank.effect == Effect::reports ? blank.field : Field::validity);
  Examples examples;
  for (const Observation& seen : evidence.all()) {
    const bool is_explained = (seen.predicted & field) != 0;
    const bool is_wrong = (seen.wrong & field) != 0;
    if (blank.of_check) {
      add_checks(blank, seen, known, examples);
    } else if (!is_explained && would_change(blank, seen)) {
      (is_wrong ? examples.yes : examples.no).push_back(seen.ply.move());
    }
  }
  return examples;
}

/// Tries every set of the conditions that hold for one question, for the one that admits most of `yes` and
/// none of `no`.
class ConditionSearch {
 public:
  ConditionSearch(const RuleEdit& blank, const Question& seed) {
    constexpr int largest_number = 9;
    for (std::size_t i = 0; i < fact::count; ++i) {
      const int value = facts()[i].value(seed);
      if (value < 0 || (blank.effect == Effect::reports && facts()[i].about > Fact::About::target)) continue;
      conditions_.push_back({i, value});
      for (int limit = 1; facts()[i].type == Fact::Type::number && limit < largest_number; ++limit) {
        if (limit <= value) conditions_.push_back({i, limit, Condition::no_limit});
        if (limit >= value) conditions_.push_back({i, 0, limit});
      }
    }
  }

  std::optional<std::vector<Condition>> run(const Examples& examples) {
    constexpr std::size_t most_yes = 256;  // More would only tell near ties apart.
    std::vector<Question> yes;
    for (std::size_t i = 0; i < examples.yes.size(); i += 1 + examples.yes.size() / most_yes)
      yes.push_back(examples.yes[i]);
    // The shape of a move must not stand in for a few kinds of piece.
    const auto is_among = [&](Kind kind) {
      return std::ranges::any_of(yes, [&](const Question& each) { return each.piece().is(kind); });
    };
    is_of_few_kinds_ = std::ranges::count_if(all_kinds, is_among) <= 3;
    yes_ = Table(yes, conditions_);
    no_ = Table(examples.no, conditions_);
    extend({}, yes_.all, no_.all);
    return best_;
  }

 private:
  /// Some of the examples, a bit for each.
  using Subset = std::vector<std::uint64_t>;

  static Subset both(Subset a, const Subset& b) {
    for (std::size_t word = 0; word < a.size(); ++word) a[word] &= b[word];
    return a;
  }
  static std::size_t size_of(const Subset& set) {
    std::size_t size = 0;
    for (const std::uint64_t word : set) size += std::popcount(word);
    return size;
  }

  struct Table {
    Table() = default;
    Table(const std::vector<Question>& questions, const std::vector<Condition>& conditions)
        : all((questions.size() + 63) / 64), admitted(conditions.size(), all), denied(admitted) {
      const std::span<const Fact> every_fact = facts();
      for (std::size_t at = 0; at < questions.size(); ++at) {
        const std::uint64_t bit = std::uint64_t{1} << at % 64;
        all[at / 64] |= bit;
        int value = 0;
        for (std::size_t i = 0; i < conditions.size(); ++i) {
          const Fact& fact = every_fact[conditions[i].fact];
          if (i == 0 || conditions[i].fact != conditions[i - 1].fact) value = fact.value(questions[at]);
          if (conditions[i].admits(value))
            admitted[i][at / 64] |= bit;
          else if (value >= 0 || fact.is_yes_or_no())
            denied[i][at / 64] |= bit;
        }
      }
    }

    Subset all;
    std::vector<Subset> admitted;  // By condition.
    std::vector<Subset> denied;    // Where its words are false, and do not just fail to apply.
  };

  /// Whether each is needed for what it says: it is false of some example that the others let through.
  bool each_means_what_it_says(const std::vector<std::size_t>& chosen) const {
    return std::ranges::all_of(chosen, [&](std::size_t one) {
      Subset left = no_.denied[one];
      for (const std::size_t other : chosen) left = other == one ? left : both(left, no_.admitted[other]);
      if (is_of_few_kinds_ && chosen[0] != 0 && facts()[conditions_[one].fact].about == Fact::About::way)
        return false;
      return conditions_[one].fact == fact::kind || size_of(left) > 0;
    });
  }

  /// To name the piece is the smaller claim, and any other condition makes it less plain.
  static std::size_t cost_of(const std::vector<Condition>& chosen) {
    std::size_t cost = 1;
    for (const Condition& each : chosen)
      cost = each.fact == fact::kind
                 ? cost - 1
                 : cost + 4 * fact::count + 2 * each.fact + (each.least != each.most ? 1 : 0);
    return cost;
  }

  void consider(const std::vector<std::size_t>& chosen, std::size_t count) {
    std::vector<Condition> conditions;
    std::ranges::transform(chosen, std::back_inserter(conditions),
                           [&](std::size_t i) { return conditions_[i]; });
    if ((count > best_count_ || (best_ && cost_of(conditions) < cost_of(*best_))) &&
        each_means_what_it_says(chosen)) {
      best_ = conditions;
      best_count_ = count;
    }
  }

  void extend(const std::vector<std::size_t>& chosen, const Subset& yes, const Subset& no) {
    constexpr int most_conditions = 2;
    const bool fits = size_of(no) == 0;
    if (fits) consider(chosen, size_of(yes));
    const auto used =
        std::ranges::count_if(chosen, [&](std::size_t i) { return conditions_[i].fact > fact::side; });
    for (std::size_t next = chosen.empty() ? 0 : chosen.back() + 1;
         next < conditions_.size() && used < most_conditions && (!fits || next == 0); ++next) {
      const Subset fewer_yes = both(yes, yes_.admitted[next]);
      if (size_of(fewer_yes) < std::max<std::size_t>(best_count_, 1)) continue;
      std::vector<std::size_t> more = chosen;
      more.push_back(next);
      extend(more, fewer_yes, both(no, no_.admitted[next]));
    }
  }

  bool is_of_few_kinds_ = false;
  Table yes_;
  Table no_;
  std::vector<Condition> conditions_;
  std::optional<std::vector<Condition>> best_;
  std::size_t best_count_ = 0;
};

}  // namespace

std::vector<RuleEdit> edits_that_fit(const Observation& surprise, Field field, const Evidence& evidence,
                                     std::span<const RuleEdit> known) {
  std::vector<RuleEdit> edits;
  std::vector<std::pair<RuleEdit, Examples>> gathered;  // Many seeds share a blank.
  const auto fit_conditions = [&](RuleEdit blank, const Question& seed) {
    auto same = std::ranges::find(gathered, blank, &std::pair<RuleEdit, Examples>::first);
    if (same == gathered.end()) same = gathered.emplace(same, blank, examples_for(blank, evidence, known));
    auto conditions = ConditionSearch(blank, seed).run(same->second);
    if (conditions) edits.emplace_back(std::move(blank)).conditions = std::move(*conditions);
  };
  const auto fit_reach = [&](const Question& seed) {
    const Objections objections = objections_to(seed);
    const Effect effect = objections == 0 ? Effect::refuses : Effect::overlooks;
    // Any piece anywhere is out of reach of a captain, so that says too little for conditions to be fitted to
    // it.
    if (std::popcount(objections) <= 1 && !(seed.about_check && objections == objection::out_of_reach))
      fit_conditions({effect, !seed.about_check, seed.about_check, objections}, seed);
    if (const std::optional<RuleEdit> step = step_as_taken(seed, evidence)) edits.push_back(*step);
  };
  const Ply& ply = surprise.ply;
  if (objections_to(ply.move()) == objection::no_piece) return {};
  if (field == Field::validity) {
    fit_reach(ply.move());
    return edits;
  }
  fit_conditions({.effect = Effect::reports,
                  .of_moves = true,
                  .waived = field == Field::check && ply.after->over ? objection::game_over : 0,
                  .field = field,
                  .said = !ply.truth(field)},
                 ply.move());
  if (field != Field::check) return edits;
  for (const Square captain : ply.after->captains) {
    for (const Square from : ply.after->board.occupied()) {
      const Question seed{ply.after, from, captain, true};
      if (from != captain && reaches(seed, known) != surprise.said.check) fit_reach(seed);
    }
  }
  return edits;
}

}  // namespace duckchess
