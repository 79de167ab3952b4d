#include "diagnose/grouping.hpp"

#include <cstdlib>
#include <numeric>

namespace duckchess {
namespace {

Area area_of(const RuleEdit& edit) {
  if (is_a_name(edit.field)) return Area::names;
  return edit.field == Field::over || edit.waived == objection::game_over ? Area::the_end
                                                                          : Area::moves_and_check;
}

std::optional<Square> step_or_heading_of(const RuleEdit& edit) {
  const std::optional<int> heading = edit.value_of(fact::heading);
  return heading ? offset_coded(*heading) : edit.step();
}

/// The straight or diagonal direction that the edit is about, if there is one.
std::optional<Square> direction_of(const RuleEdit& edit) {
  const Square step = step_or_heading_of(edit).value_or(Square{});
  const int length = std::gcd(step.x, step.y);
  if (length == 0 || std::max(std::abs(step.x), std::abs(step.y)) != length) return std::nullopt;
  return heading_of(step);
}

bool have_one_heading(const RuleEdit& a, const RuleEdit& b) {
  const std::optional<Square> first = step_or_heading_of(a);
  const std::optional<Square> second = step_or_heading_of(b);
  return first && second && heading_of(*first) == heading_of(*second);
}

/// Whether it shows that the geometry which all pieces share is wrong.
bool upsets_every_piece(const RuleEdit& edit) {
  return !edit.kind() && edit.waived < objection::own_piece &&
         std::ranges::none_of(
             edit.conditions,
             [](const Condition& each) { return facts()[each.fact].about == Fact::About::play; });
}

bool singles_out_pieces(const Condition& condition) {
  return condition.fact == fact::side || facts()[condition.fact].about == Fact::About::place;
}

bool is_only_of_check(const RuleEdit& edit) { return !edit.of_moves || edit.field == Field::check; }

/// A slip that shows only on one row, say, does not account for a piece that is wrong on every row. A lost
/// direction spoils the longer steps that lead along it, but a direction too many does not.
bool has_conditions_like(const RuleEdit& edit, const RuleEdit& shared) {
  const auto about = [](const Condition& each) { return facts()[each.fact].about; };
  const auto is_in_both = [&](const Condition& each) {
    if (about(each) == Fact::About::way && shared.waived == objection::out_of_reach) return false;
    return each.fact > fact::side && std::ranges::count(edit.conditions, about(each), about) > 0;
  };
  return edit.value_of(fact::side) || std::ranges::any_of(shared.conditions, is_in_both);
}

bool may_account_for(const RuleEdit& shared, const RuleEdit& other) {
  // The search for check may use the code that tests a move, but not the other way round.
  if (!upsets_every_piece(shared) || (is_only_of_check(shared) && !is_only_of_check(other))) return false;
  if (!other.kind()) return true;
  if (!shared.conditions.empty()) return has_conditions_like(other, shared);
  // If that search used code which is always wrong, more than one piece would check wrongly.
  return shared.of_check || is_only_of_check(shared) || !is_only_of_check(other);
}

bool one_mistake(const RuleEdit& a, const RuleEdit& b) {
  if (area_of(a) != Area::moves_and_check || area_of(b) != Area::moves_and_check)
    return area_of(a) == area_of(b);
  if (may_account_for(a, b) || may_account_for(b, a)) return true;
  // What may stand on the target is tested apart from how a piece gets there.
  if ((a.waived == objection::own_piece) != (b.waived == objection::own_piece)) return false;
  const bool alike = a.effect == b.effect && a.waived == b.waived;
  const std::optional<Square> first = direction_of(a);
  const std::optional<Square> second = direction_of(b);
  if (a.kind() && a.kind() == b.kind()) {  // Two slips go wrong in different ways, along different lines.
    return !first || !second || first->x * second->y == first->y * second->x ||
           (alike && a.settings() == b.settings()) || ((a.waived | b.waived) & objection::out_of_reach) != 0;
  }
  // Several kinds may share a table of directions, or a test of the edge, the target or the turn.
  const auto in_both = [&](const Condition& each) {
    return each.fact > fact::side && std::ranges::count(b.conditions, each) > 0;
  };
  return alike && (a.waived >= objection::own_piece || have_one_heading(a, b) ||
                   std::ranges::any_of(a.conditions, in_both));
}

bool is_plain(const Edits& edits) {
  constexpr int most_with_conditions = 4;
  return edits.rules.size() <= most_plain_edits &&
         std::ranges::count_if(edits.rules, [](const RuleEdit& edit) { return !edit.settings().empty(); }) <=
             most_with_conditions;
}

Mistake mistake_of(const Edits& edits) {
  if (edits.changes_state()) return {{std::make_shared<Edits>(edits)}, Area::everything};
  const std::optional<Kind> kind = edits.rules.front().kind();
  const bool one_kind = std::ranges::count(edits.rules, kind, &RuleEdit::kind) == std::ssize(edits.rules);
  return {{std::make_shared<Edits>(edits), one_kind ? kind : std::nullopt}, area_of(edits.rules.front())};
}

}  // namespace

std::vector<Mistake> plain_mistakes_in(const Edits& edits) {
  // Two kinds share a slip only if it accounts for all that one of them does wrong.
  const auto is_like = [&](const RuleEdit& edit, std::optional<Kind> kind) {
    return std::ranges::any_of(
        edits.rules, [&](const RuleEdit& other) { return other.kind() == kind && one_mistake(edit, other); });
  };
  const auto is_within = [&](std::optional<Kind> kind, std::optional<Kind> other) {
    return std::ranges::all_of(
        edits.rules, [&](const RuleEdit& edit) { return edit.kind() != kind || is_like(edit, other); });
  };
  const auto go_together = [&](const RuleEdit& a, const RuleEdit& b) {
    return one_mistake(a, b) &&
           (!a.kind() || !b.kind() || is_within(a.kind(), b.kind()) || is_within(b.kind(), a.kind()));
  };
  std::vector<Edits> groups{{edits.start, edits.state}};
  for (const RuleEdit& edit : edits.rules) {
    // On a wrong board, an edit may be one more consequence, unless it holds for all pieces of its kind.
    const auto misplaces_it = [&, kind = edit.kind()](const StartEdit& start) {
      return kind && (start.piece.is(*kind) || start_of({})[start.square].is(*kind)) &&
             std::ranges::any_of(edit.conditions, singles_out_pieces);
    };
    Edits joined{.rules = {edit}};
    std::erase_if(groups, [&](const Edits& group) {
      const bool follows =
          group.changes_state() && (!edit.kind() || std::ranges::any_of(group.start, misplaces_it));
      if (!follows &&
          std::ranges::none_of(group.rules, [&](const RuleEdit& other) { return go_together(edit, other); }))
        return false;
      if (group.changes_state()) {
        joined.start = group.start;
        joined.state = group.state;
      }
      joined.rules.insert(joined.rules.begin(), group.rules.begin(), group.rules.end());
      return true;
    });
    groups.push_back(joined);
  }
  std::vector<Mistake> mistakes;
  for (const Edits& group : groups) {
    if (!group.empty() && is_plain(group)) mistakes.push_back(mistake_of(group));
  }
  return mistakes;
}

}  // namespace duckchess
