#include "proposal.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "conditions.hpp"
#include "plan/planner.hpp"
#include "rules/symmetry.hpp"

namespace duckchess {
namespace {

using Games = std::span<const PlayedGame* const>;

/// The edits, with one more change to the start or the state that might lie behind this surprise.
std::vector<Edits> state_changes_for(const Observation& surprise, const Edits& edits) {
  std::vector<Edits> changes;
  for (int number = 0; number <= static_cast<int>(StateEdit::blue_captain_not_followed); ++number) {
    const auto edit = static_cast<StateEdit>(number);
    if (std::ranges::count(edits.state, edit) == 0) changes.emplace_back(edits).state.push_back(edit);
  }
  const Situation& now = *surprise.ply.before;
  const Command command = surprise.ply.command;
  if (surprise.source->game.start || !command.on_board()) return changes;
  const auto put = [&](Square square, Piece piece) {
    if (now.touched.contains(square) || now.board[square] == piece) return;
    // A start is often laid out by symmetry, and then so is a slip in it.
    for (const Symmetry widest : all_symmetries) {
      std::vector<StartEdit>& start = changes.emplace_back(edits).start;
      for (const Symmetry image : all_symmetries) {
        if ((image.mirror && !widest.mirror) || (image.flip && !widest.flip)) continue;
        std::erase_if(start, [&](const StartEdit& edit) { return edit.square == image(square); });
        if (image(piece) != start_of({})[image(square)]) start.push_back({image(square), image(piece)});
      }
    }
  };
  if (surprise.said.valid()) {  // It has named what stands on both squares.
    put(command.from, surprise.said.moved);
    put(command.to, surprise.said.captured);
  }
  for (const Square square : footprint(now.board, command)) {
    put(square, {});
    if (surprise.said.valid()) continue;
    for (const Side side : all_sides) {
      put(square, {side, now.board[square] ? now.board[square].kind() : Kind::soldier});
    }
  }
  return changes;
}

/// How many surprises the other edits would predict, if that includes this one and they spoil few
/// predictions.
std::size_t gain_from(const Edits& other, const Observation& surprise, Games games,
                      const Evidence& evidence) {
  const Evidence own_game({&surprise.source, 1}, other);
  if (own_game.all().size() <= surprise.index || own_game.all()[surprise.index].surprise() != Field::none)
    return 0;
  std::size_t gained = 0;
  std::size_t spoilt = 0;
  auto old = evidence.all().begin();
  for (const PlayedGame* game : games) {
    const Evidence again({&game, 1}, other);
    for (; old != evidence.all().end() && old->source == game; ++old) {
      const bool was_right = old->surprise() == Field::none;
      const bool is_right =
          old->index < again.all().size() && again.all()[old->index].surprise() == Field::none;
      gained += is_right && !was_right ? 1 : 0;
      spoilt += was_right && !is_right ? 1 : 0;
    }
    if (spoilt > 10 + gained) return 0;
  }
  return gained > 10 * spoilt ? gained : 0;
}

class Proposer {
 public:
  explicit Proposer(Games games) : games_(games), evidence_(std::in_place, games, edits_) {}

  Edits run(const OutOfTime& out_of_time) {
    // A start may be wrong on every square, but no one mistake needs this many edits to the rules.
    constexpr int most_steps = 64;
    constexpr std::size_t most_rule_edits = 24;
    constexpr int most_misses = 8;
    for (int step = 0, misses = 0;
         step < most_steps && misses < most_misses && edits_.rules.size() < most_rule_edits && !out_of_time();
         ++step) {
      const Observation* const surprise = next_surprise();
      if (surprise == nullptr) break;
      misses += explain(*surprise) ? 0 : 1;
    }
    return edits_;
  }

 private:
  using Sort = std::pair<Field, int>;  // And the code of the piece that was to move.

  static Sort sort_of(const Observation& seen) {
    const bool named = seen.surprise() == Field::validity && seen.prediction.by_rules != objection::no_piece;
    return {seen.surprise(), named ? index(seen.ply.move().piece().kind()) : (seen.said.check ? -1 : -2)};
  }

  /// The earliest in its game, where least can have gone wrong before. Check comes last, as an edit to the
  /// moves often explains it too. Each sort of surprise has its turn, so that one hard mistake hides no
  /// other.
  const Observation* next_surprise() {
    const auto rank = [&](const Observation& seen) {
      return std::tuple(tries_[sort_of(seen)] / 2, seen.surprise() == Field::check, seen.index);
    };
    const Observation* best = nullptr;
    for (const Observation& seen : evidence_->all()) {
      if (seen.surprise() == Field::none || (seen.surprise() == Field::check && seen.check_is_stale) ||
          tried_.contains({seen.source, seen.index}))
        continue;
      if (best == nullptr || rank(seen) < rank(*best)) best = &seen;
    }
    if (best != nullptr) {
      tried_.emplace(best->source, best->index);
      ++tries_[sort_of(*best)];
    }
    return best;
  }

  /// Whatever goes wrong once does so at some count, and an experiment that replays that game will agree.
  bool only_counts_one_game(const RuleEdit& edit, const Observation& surprise) const {
    constexpr std::size_t opening = 12;
    if (std::ranges::none_of(edit.conditions,
                             [](const Condition& each) { return each.fact >= Fact::invalid_commands; }))
      return false;
    const auto opening_of = [&](const Observation& seen) {
      return std::span(seen.source->game.commands).first(std::min(opening, seen.index));
    };
    return std::ranges::none_of(evidence_->all(), [&](const Observation& seen) {
      return seen.surprise() != Field::none && !std::ranges::equal(opening_of(seen), opening_of(surprise)) &&
             !questions_changed(edit, seen).empty();
    });
  }

  bool explain(const Observation& surprise) {
    std::optional<FittedEdit> fitted = best_edit_for(surprise, *evidence_, Kinds::any);
    if (fitted && is_about_few_kinds(fitted->edit)) fitted = best_edit_for(surprise, *evidence_, Kinds::one);
    if (fitted && only_counts_one_game(fitted->edit, surprise)) fitted.reset();
    std::optional<Edits> best_change;
    std::size_t best_gain =
        fitted ? fitted->explained - 1 : 0;  // A wrong state wins a tie: it is the simpler.
    for (Edits& change : state_changes_for(surprise, edits_)) {
      const std::size_t gain = gain_from(change, surprise, games_, *evidence_);
      if (gain <= best_gain) continue;
      best_gain = gain;
      best_change = std::move(change);
    }
    if (best_change) {
      edits_ = std::move(*best_change);
      edits_.rules.clear();  // They may only have been describing the wrong state.
      tried_.clear();
      tries_.clear();
      evidence_.emplace(games_, edits_);
    } else if (fitted) {
      accept(fitted->edit);
    }
    return best_change || fitted;
  }

  /// An edit that names no kind, but is about how a few kinds move, is better found for each on its own.
  bool is_about_few_kinds(const RuleEdit& edit) const {
    constexpr std::size_t few_kinds = 3;
    const auto about_pieces = [](const Condition& condition) {
      return condition.fact == Fact::kind || is_about_way(condition.fact) ||
             condition.fact == Fact::blocked_before_last || condition.fact == Fact::blocked_after_first ||
             condition.fact == Fact::line_clear;
    };
    if (edit.kind() ||
        (edit.waived != objection::blocked && std::ranges::none_of(edit.conditions, about_pieces)))
      return false;
    std::set<Kind> kinds;
    for (const Observation& seen : evidence_->all()) {
      if (seen.surprise() == Field::none) continue;
      for (const Question& question : questions_changed(edit, seen)) kinds.insert(question.piece().kind());
    }
    return kinds.size() <= few_kinds;
  }

  /// Most programs test for check with the code that tests a move, so an edit to moves is tried on check too.
  void accept(const RuleEdit& edit) {
    evidence_->add(edits_.rules.emplace_back(edit));
    const std::optional<RuleEdit> twin = twin_for_check(edit);
    if (twin && fit(*twin, *evidence_).fits()) evidence_->add(edits_.rules.emplace_back(*twin));
  }

  Games games_;
  Edits edits_;
  std::optional<Evidence> evidence_;
  std::set<std::pair<const PlayedGame*, std::size_t>> tried_;
  std::map<Sort, int> tries_;
};

}  // namespace

Edits propose_edits(Games games, const OutOfTime& out_of_time) { return Proposer(games).run(out_of_time); }

}  // namespace duckchess
