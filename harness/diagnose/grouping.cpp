#include "grouping.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "facts.hpp"

namespace duckchess {
namespace {

bool is_about_reach(const RuleEdit& edit) { return edit.effect <= Effect::imagines_check; }

/// The real steps of this kind that the edit may apply to.
std::set<Square> steps_touched(const RuleEdit& edit, Kind kind) {
  std::set<Square> steps;
  for (const Route& route : geometry().routes()) {
    const Square step(route.to.x - route.from.x, route.to.y - route.from.y);
    if (route.kind != kind || steps.contains(step)) continue;
    Position position;
    position[route.from] = {Side::red, kind};
    const Situation alone{Board(position)};
    const auto allows = [&](const Condition& each) {
      return !is_about_way(each.fact) || each.fact == Fact::forwards ||
             holds(each, {&alone, route.from, route.to});
    };
    if (std::ranges::all_of(edit.conditions, allows)) steps.insert(step);
  }
  return steps;
}

/// An edit, with what is needed to compare it with others.
struct Profile {
  explicit Profile(const RuleEdit& source) : edit(source), kind(source.kind()) {
    for (const Condition& condition : edit.conditions) {
      if (condition.fact != Fact::kind && !is_about_way(condition.fact)) manner.push_back(condition);
    }
    if (!kind) return;
    const std::set<Square> steps = steps_touched(edit, *kind);
    for (const Square step : steps) {
      const int length = std::gcd(step.x, step.y);
      lines.insert(
          std::max(Square(step.x / length, step.y / length), Square(-step.x / length, -step.y / length)));
      headings.insert(heading_of(step));
    }
    const std::set<Square> all = steps_touched({edit.effect}, *kind);
    if (steps == all || std::ranges::any_of(all, [&](Square step) {
          return headings.contains(heading_of(step)) != steps.contains(step);
        }))
      headings.clear();
  }

  const RuleEdit& edit;
  std::optional<Kind> kind;
  std::vector<Condition> manner;  ///< Its conditions, but for the piece and its way.
  std::set<Square> lines;         ///< The directions that it applies to, either way along.
  std::set<Square> headings;      ///< Empty unless it applies to whole headings, and not to them all.
};

bool same_departure(const RuleEdit& a, const RuleEdit& b) {
  return is_about_reach(a) && is_about_reach(b) && a.waived == b.waived;
}

/// Two edits to one piece are separate mistakes only if each is plain, and they have neither a direction nor
/// a manner in common.
bool one_mistake_of_a_piece(const Profile& a, const Profile& b) {
  const auto plain = [](const Profile& each) {
    const bool has_another_leg = each.edit.waived != 0 && (each.edit.find(Fact::occupied) != nullptr ||
                                                           each.edit.find(Fact::occupied_ahead) != nullptr);
    return !adds_steps(each.edit) && !has_another_leg && each.manner.size() <= 1 &&
           !each.edit.has_fact(is_about_place);
  };
  return !plain(a) || !plain(b) || (same_departure(a.edit, b.edit) && a.manner == b.manner) ||
         std::ranges::find_first_of(a.lines, b.lines) != a.lines.end();
}

/// One kind of piece has been given the code of another, which is left with none.
bool takes_over_from(const Profile& taker, const Profile& loser) {
  const Kind kind = loser.kind.value();
  if (!adds_steps(taker.edit) || loser.edit.waived != 0 || loser.edit.conditions.size() != 1) return false;
  if (taker.edit.find(Fact::line_clear) != nullptr) return kind == Kind::car;
  return taker.edit.has_fact(is_about_way) && taker.edit.find(Fact::offset) == nullptr &&
         steps_touched(taker.edit, kind) == steps_touched({taker.edit.effect}, kind);
}

/// For an edit about no one kind: whether it shows that the geometry which all kinds share is wrong.
bool upsets_every_piece(const RuleEdit& edit) {
  return edit.has_fact(is_about_way) || edit.find(Fact::kind) != nullptr || adds_steps(edit) ||
         (edit.effect == Effect::refuses_move && !edit.has_fact(is_about_history) &&
          edit.find(Fact::exposes_captain) == nullptr);
}

bool one_mistake(const Profile& a, const Profile& b) {
  const auto about_names = [](const RuleEdit& edit) {
    return edit.effect == Effect::misnames_mover || edit.effect == Effect::misnames_captured;
  };
  const auto about_the_end = [](const RuleEdit& edit) { return edit.effect >= Effect::ends_game; };
  const auto refuses_most = [](const RuleEdit& edit) {
    return edit.effect == Effect::refuses_move && !edit.kind() && edit.find(Fact::kind) != nullptr;
  };
  if (refuses_most(a.edit) || refuses_most(b.edit)) return true;
  if (a.edit.has_fact(is_about_history) && b.edit.has_fact(is_about_history)) return true;
  if (!is_about_reach(a.edit) || !is_about_reach(b.edit))
    return (about_names(a.edit) && about_names(b.edit)) || (about_the_end(a.edit) && about_the_end(b.edit));
  if (a.kind && a.kind == b.kind) return one_mistake_of_a_piece(a, b);

  // Code that several kinds share: a table of directions, or a test of the edge, the target or the legs.
  const bool share_a_condition = std::ranges::any_of(a.manner, [&](const Condition& each) {
    return each.fact != Fact::side && each.fact != Fact::line_clear && each.fact != Fact::occupied &&
           each.fact != Fact::occupied_ahead && std::ranges::count(b.manner, each) > 0;
  });
  if (same_departure(a.edit, b.edit) && share_a_condition) return true;
  if (a.kind && b.kind) {
    if (takes_over_from(a, b) || takes_over_from(b, a)) return true;
    const bool not_geometry = a.edit.waived >= objection::own_piece;
    return same_departure(a.edit, b.edit) &&
           (not_geometry || (a.manner == b.manner && !a.headings.empty() && a.headings == b.headings));
  }
  if (a.kind || b.kind) {
    const RuleEdit& general = (a.kind ? b : a).edit;
    return upsets_every_piece(general) ||
           (general.waived != 0 && general.conditions.empty() && same_departure(a.edit, b.edit));
  }
  if (upsets_every_piece(a.edit) && upsets_every_piece(b.edit)) return true;
  const bool at_the_end = ((a.edit.waived ^ b.edit.waived) & objection::game_over) != 0;
  return !at_the_end &&
         (same_departure(a.edit, b.edit) ? a.manner == b.manner || a.edit.effect == b.edit.effect
                                         : is_about_check(a.edit.effect) == is_about_check(b.edit.effect));
}

}  // namespace

std::optional<Kind> culprit_of(const Edits& edits) {
  if (edits.changes_state() || edits.rules.empty()) return std::nullopt;
  const std::optional<Kind> kind = edits.rules.front().kind();
  return std::ranges::all_of(edits.rules, [&](const RuleEdit& edit) { return edit.kind() == kind; })
             ? kind
             : std::nullopt;
}

std::vector<Edits> group_into_mistakes(const Edits& edits) {
  const std::vector<Profile> profiles(edits.rules.begin(), edits.rules.end());
  const std::size_t wrong_state = profiles.size();  // The group of the start and the state.
  const bool state_is_wrong = edits.changes_state();
  std::vector<std::size_t> groups(profiles.size() + 1);
  std::iota(groups.begin(), groups.end(), 0);
  const auto join = [&](std::size_t a, std::size_t b) {
    std::ranges::replace(groups, std::size_t{std::max(groups[a], groups[b])},
                         std::size_t{std::min(groups[a], groups[b])});
  };
  for (std::size_t a = 0; a < profiles.size(); ++a) {
    // On a wrong board, only a plain edit to a piece can be told from one more consequence.
    const RuleEdit& edit = profiles[a].edit;
    const auto misplaces_it = [&](const StartEdit& start) {
      return edit.kind() && (start.piece.is(*edit.kind()) || start_of({})[start.square].is(*edit.kind()));
    };
    if (state_is_wrong &&
        (!edit.kind() || std::ranges::any_of(edits.start, misplaces_it) || !is_about_reach(edit) ||
         edit.has_fact(is_about_place) || edit.has_fact(is_about_history)))
      join(a, wrong_state);
    for (std::size_t b = 0; b < a; ++b) {
      if (one_mistake(profiles[a], profiles[b])) join(a, b);
    }
  }

  std::vector<Edits> mistakes;
  for (const std::size_t group : std::set(groups.begin(), groups.end())) {
    Edits mistake = group == groups[wrong_state] ? Edits{edits.start, edits.state} : Edits{};
    for (std::size_t i = 0; i < profiles.size(); ++i) {
      if (groups[i] == group) mistake.rules.push_back(edits.rules[i]);
    }
    if (!mistake.empty()) mistakes.push_back(std::move(mistake));
  }
  return mistakes;
}

}  // namespace duckchess
