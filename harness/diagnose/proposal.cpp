#include "diagnose/proposal.hpp"

#include <bit>
#include <map>
#include <set>
#include <utility>

#include "diagnose/fitting.hpp"
#include "games/plan/planner.hpp"
#include "games/rules/symmetry.hpp"

namespace duckchess {
namespace {

/// A start is often laid out by symmetry, and then so is a slip in it. `widest` says which images it has.
Edits with_piece_at_start(Edits edits, Square square, Piece piece, Symmetry widest) {
  for (const Symmetry image : all_symmetries) {
    if ((image.mirror && !widest.mirror) || (image.flip && !widest.flip)) continue;
    std::erase_if(edits.start, [&](const StartEdit& edit) { return edit.square == image(square); });
    if (image(piece) != start_of({})[image(square)]) edits.start.push_back({image(square), image(piece)});
  }
  return edits;
}

/// The edits, with one more change to the start or the state that might lie behind this surprise. Their rules
/// are left out, as those may only have been describing the wrong state.
std::vector<Edits> state_changes_for(const Observation& surprise, Edits edits) {
  edits.rules.clear();
  std::vector<Edits> changes;
  for (int number = 0; number <= static_cast<int>(StateEdit::blue_captain_not_followed); ++number) {
    const auto edit = static_cast<StateEdit>(number);
    if (std::ranges::count(edits.state, edit) == 0) changes.emplace_back(edits).state.push_back(edit);
  }
  const Board& board = surprise.ply.before->board;
  const Command command = surprise.ply.command;
  if (surprise.source->game.start || !command.on_board()) return changes;
  const auto put = [&](Square square, Piece piece) {
    if (board[square] == piece) return;
    for (const Symmetry widest : all_symmetries)
      changes.push_back(with_piece_at_start(edits, square, piece, widest));
  };
  if (surprise.said.valid()) {  // It has named what stands on both squares.
    put(command.from, surprise.said.moved);
    put(command.to, surprise.said.captured);
  }
  for (const Square square : footprint(board, command)) {
    put(square, {});
    for (const Side side : all_sides)
      put(square, {side, board[square] ? board[square].kind() : Kind::soldier});
  }
  return changes;
}

class Proposer {
 public:
  explicit Proposer(PlayedGames games) : games_(games), evidence_(std::in_place, games, edits_) {}

  Edits run(const OutOfTime& out_of_time) {
    constexpr int most_steps = 80;  // A start may be wrong on every square.
    for (int step = 0; step < most_steps && !out_of_time(); ++step) {
      const auto [surprise, field] = next_surprise();
      if (surprise == nullptr) break;
      explain(*surprise, field);
    }
    // A later edit may cover all that an earlier one fitted by accident.
    for (std::size_t i = 0; i < edits_.rules.size();) {
      std::vector<RuleEdit> rest = edits_.rules;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
      const auto is_unchanged = [&](const Observation& seen) {
        return seen.predicted == departures(seen.ply, rest);
      };
      if (std::ranges::all_of(evidence_->all(), is_unchanged)) {
        edits_.rules = rest;
      } else {
        ++i;
      }
    }
    return edits_;
  }

 private:
  using Sort = std::pair<Field, int>;  // And the piece that was to move, or what was said of check.

  static Sort sort_of(const Observation& seen, Field field) {
    const bool named = field == Field::validity && objections_to(seen.ply.move()) != objection::no_piece;
    if (named) return {field, index(seen.ply.move().piece().kind())};
    return {field, field == Field::check && seen.said.check ? -2 : -1};
  }

  /// The earliest in its game, where least can have gone wrong before. Check comes last, as an edit to the
  /// moves often explains it too, and a missed one after an imagined one, which may hide it.
  std::pair<const Observation*, Field> next_surprise() {
    constexpr int most_setbacks = 4;  // After these, a sort of surprise has no plain cause.
    const Observation* best = nullptr;
    std::tuple<bool, int, std::size_t, Field> least;
    for (const Observation& seen : evidence_->all()) {
      if (seen.surprises() == 0 || seen.repeats) continue;
      for (const Field field : answer_fields) {
        const std::tuple rank(field == Field::check, field == Field::check && !seen.said.check, seen.index,
                              field);
        if ((seen.surprises() & seen.wrong & bit_of(field)) == 0 ||
            setbacks_[sort_of(seen, field)] >= most_setbacks ||
            tried_.contains({seen.source, seen.index, field}) || (best != nullptr && rank >= least))
          continue;
        best = &seen;
        least = rank;
      }
    }
    if (best != nullptr) tried_.emplace(best->source, best->index, std::get<Field>(least));
    return {best, std::get<Field>(least)};
  }

  /// How many more fields these rules would predict, of which one is `changed`. None if they would spoil any
  /// prediction.
  std::size_t gain_from(std::span<const RuleEdit> rules, const RuleEdit& changed) const {
    const auto applies = [&](const Question& question) { return changed.applies_to(question); };
    std::size_t gain = 0;
    for (const Observation& seen : evidence_->all()) {
      const bool is_asked = objections_to(seen.ply.move()) != objection::no_piece && applies(seen.ply.move());
      const bool may_check = changed.of_check && seen.ply.played &&
                             std::ranges::any_of(possible_checks(*seen.ply.after, {&changed, 1}), applies);
      if (!is_asked && !may_check) continue;
      const Fields surprises = seen.wrong ^ departures(seen.ply, rules);
      if ((surprises & ~seen.surprises()) != 0) return 0;
      gain += seen.repeats ? 0 : std::popcount(seen.surprises() & ~surprises);
    }
    return gain;
  }

  /// The same for another start or state, which must predict this surprise. While more of it is wrong, it may
  /// spoil a few.
  std::size_t gain_from(const Edits& other, const Observation& surprise) const {
    const PlayedGame so_far{
        surprise.source->game,
        {surprise.source->answers.begin(),
         surprise.source->answers.begin() + static_cast<std::ptrdiff_t>(surprise.index) + 1}};
    const Evidence own({&so_far, 1}, other);
    if (own.all().size() <= surprise.index || own.all().back().wrong != 0) return 0;
    constexpr std::size_t odds = 10;
    std::size_t gained = 0;
    std::size_t spoilt = 0;
    auto old = evidence_->all().begin();
    for (const PlayedGame& game : games_) {
      const Evidence again({&game, 1}, other);
      for (; old != evidence_->all().end() && old->source == &game; ++old) {
        const bool is_right = old->index < again.all().size() && again.all()[old->index].wrong == 0;
        gained += is_right && old->wrong != 0 && !old->repeats ? 1 : 0;
        spoilt += old->wrong == 0 && !is_right ? 1 : 0;
      }
      if (spoilt > odds + gained) return 0;
    }
    return gained > odds * spoilt ? gained - spoilt : 0;
  }

  void explain(const Observation& surprise, Field field) {
    Edits best;
    std::size_t best_gain = 0;
    double best_merit = 0;
    const auto consider = [&](const Edits& other, const RuleEdit& edit) {
      const std::size_t gain = gain_from(other.rules, edit);
      // Each condition is a chance to fit by accident.
      const double merit = static_cast<double>(gain) /
                           static_cast<double>(1 + 2 * edit.settings().size() +
                                               std::ranges::count_if(edit.tested, &Relative::is_mixed_up));
      if (merit > best_merit) std::tie(best, best_gain, best_merit) = std::tie(other, gain, merit);
    };
    // Most programs test for check with the code that tests a move, so an edit to moves is tried on check
    // too.
    const auto consider_for_check = [&](Edits other, std::size_t i) {
      if (other.rules[i].field == Field::none && !std::exchange(other.rules[i].of_check, true))
        consider(other, other.rules[i]);
    };
    for (std::size_t i = 0; field == Field::check && i < edits_.rules.size(); ++i)
      consider_for_check(edits_, i);
    for (const RuleEdit& edit : edits_that_fit(surprise, field, *evidence_, edits_.rules)) {
      Edits more = edits_;
      consider(more, more.rules.emplace_back(edit));
      consider_for_check(more, edits_.rules.size());
    }
    for (const Edits& change : state_changes_for(surprise, edits_)) {
      const std::size_t gain = gain_from(change, surprise);
      // A wrong state wins a tie with a rule: it is the simpler.
      if (gain > best_gain || (gain > 0 && gain == best_gain && !best.rules.empty())) {
        best = change;
        best_gain = gain;
      }
    }
    const auto is_plain = [&](const RuleEdit& edit) {
      return edit.is_of_one_step() &&
             std::cmp_less_equal(std::ranges::count(best.rules, edit.kind(), &RuleEdit::kind),
                                 most_plain_edits);
    };
    const bool is_entry = best_gain > 1 && (best.rules.empty() || is_plain(best.rules.back()));
    setbacks_[sort_of(surprise, field)] += is_entry ? 0 : 1;
    if (best_gain == 0) return;
    edits_ = std::move(best);
    if (!edits_.rules.empty()) return evidence_->predict_by(edits_.rules);
    tried_.clear();
    setbacks_.clear();
    evidence_.emplace(games_, edits_);
  }

  PlayedGames games_;
  Edits edits_;
  std::optional<Evidence> evidence_;
  std::set<std::tuple<const PlayedGame*, std::size_t, Field>> tried_;
  std::map<Sort, int> setbacks_;
};

}  // namespace

Edits propose_edits(PlayedGames games, const OutOfTime& out_of_time) {
  return Proposer(games).run(out_of_time);
}

}  // namespace duckchess
