#include "same_bug.hpp"

#include "compare/tree_count.hpp"
#include "diagnose/edited_rules.hpp"
#include "traits.hpp"

namespace duckchess {
namespace {

const Edits* edits_of(const Bug& bug) { return bug.cause ? bug.cause->edits.get() : nullptr; }

bool give(const Edits& edits, const Case& failing) {
  const Failure& failure = failing.failure;
  if (!is_readable_answer(failure) && !failure.probe) return false;
  Game game = game_of(failing);
  if (is_readable_answer(failure)) return includes(predicted_failures(edits, game), failure);
  game.commands.push_back(*failure.probe);
  return includes(predicted_failures(edits, game), {.after = game.commands.size(), .field = Field::validity});
}

bool are_of_one_kind(const RuleEdit& a, const RuleEdit& b) {
  return a.effect == b.effect && a.waived == b.waived && a.field == b.field && a.settings() == b.settings();
}

/// Whether one reply stands for many moves that the engine makes by itself.
bool is_compound(const Failure& failure) {
  return Asks{Ask::perft, Ask::batch, Ask::act}.has(failure.request.ask);
}

/// A diagnosis puts all that is wrong with one piece together, so it takes one difference that gives both
/// cases.
bool share_a_difference(const Bug& a, const Bug& b) {
  const auto gives_both = [&](const RuleEdit& edit) {
    const Edits alone{.rules = {edit}};
    return give(alone, a.shown) && give(alone, b.shown);
  };
  return edits_of(b) != nullptr && std::ranges::any_of(edits_of(b)->rules, gives_both);
}

/// For wrong answers of which no edit predicts either.
bool is_the_same_unexplained_mistake(const Bug& earlier, const Bug& later) {
  if (!earlier.cause || !later.cause)
    return is_just_its_game(earlier.shown) && is_just_its_game(later.shown) &&
           earlier.identity.covers(identity_of(later.shown));
  const Failure& a = earlier.failure();
  const Failure& b = later.failure();
  const std::optional<Kind> one = earlier.cause->culprit;
  const std::optional<Kind> other = later.cause->culprit;
  // A piece that moves wrongly also checks wrongly.
  if (a.field != b.field) return one && one == other;
  // To refuse a move and to allow one are two things.
  if (a.field == Field::validity)
    return one == other && (!one || identity_of(earlier.shown).suspects == identity_of(later.shown).suspects);
  // Every check involves a captain, and a mistake in where that stands is blamed on whatever is aimed at it.
  const auto is_vague = [](std::optional<Kind> culprit) { return !culprit || culprit == Kind::captain; };
  return one == other || is_vague(one) || is_vague(other);
}

/// Whether a count is wrong only deep down, or after another game, as where a table is at fault.
bool is_a_remote_miscount(const Bug& bug) {
  return bug.failure().miscount &&
         (bug.failure().request.depth > deepest_quick_count || bug.script().size() > 1);
}

/// One fault shrinks to cases of about one size. A stack that overflows is not a capture that is forgotten.
bool is_far_smaller(const Bug& small, const Bug& large) {
  constexpr std::size_t few = 20;
  constexpr std::size_t many = 200;
  if (large.ran_out_of_time) return false;
  return (request_count(small.script()) <= few && request_count(large.script()) >= many) ||
         (is_a_shallow_miscount(small) && is_a_remote_miscount(large));
}

bool are_known_to_differ(const Bug& a, const Bug& b) {
  return are_told_apart(a.told_apart_by, a.shown, b.shown) ||
         are_told_apart(b.told_apart_by, a.shown, b.shown) || is_far_smaller(a, b) || is_far_smaller(b, a);
}

}  // namespace

bool is_compound(const Bug& bug) {
  const auto counts_or_acts = [](Request each) { return each.ask == Ask::perft || each.ask == Ask::act; };
  return is_compound(bug.failure()) ||
         std::ranges::any_of(bug.script()[bug.failure().at.game].requests, counts_or_acts);
}

bool is_a_shallow_miscount(const Bug& bug) {
  return bug.failure().miscount && bug.failure().request.depth <= 2 && request_count(bug.script()) == 2;
}

Asks requests_in(const Script& script) {
  Asks asks;
  for (const GameScript& game : script) {
    for (const Request request : game.requests) asks.add(request.ask);
  }
  return asks;
}

Asks past_of(const Bug& bug) {
  Asks past = requests_in(bug.script());
  past.keep_only({Ask::undo, Ask::null, Ask::act, Ask::copy});
  return past;
}

bool is_predicted_by(const Bug& bug, const Case& failing) {
  return edits_of(bug) != nullptr && give(*edits_of(bug), failing);
}

bool looks_like(const Bug& bug, const Case& failing) {
  if (edits_of(bug) != nullptr) return is_predicted_by(bug, failing);
  if (are_told_apart(bug.told_apart_by, bug.shown, failing)) return false;
  const Identity own = identity_of(bug.failure());
  const Identity other = identity_of(failing.failure);
  return own.without_site() == other.without_site() && own.site.place == other.site.place &&
         own.site.message == other.site.message;
}

bool is_the_same_crash(const Failure& a, const Failure& b) {
  const bool has_a_site = is_a_crash(a.symptom) || a.symptom == Symptom::leak;
  if (!has_a_site || a.symptom != b.symptom || a.site.place != b.site.place ||
      a.site.message != b.site.message)
    return false;
  if (identity_of(a).covers(identity_of(b))) return true;
  if (a.site.place.empty()) return false;
  // Its callers differ from one kind of request to another.
  const bool have_one_caller =
      a.site.frames.size() > 1 && b.site.frames.size() > 1 && a.site.frames[1] == b.site.frames[1];
  return is_compound(a) || is_compound(b) || (have_one_caller && a.request.ask != b.request.ask);
}

bool is_the_same_bug(const Bug& earlier, const Bug& later) {
  if (edits_of(earlier) != nullptr || edits_of(later) != nullptr)
    return is_predicted_by(earlier, later.shown) || share_a_difference(earlier, later);

  const Failure& a = earlier.failure();
  const Failure& b = later.failure();
  if (is_a_crash(a.symptom) || a.symptom == Symptom::leak) return is_the_same_crash(a, b);
  const bool look_alike = identity_of(a).covers(identity_of(b));
  if (is_of_the_process(a.symptom))  // Where a hang was when it was stopped is chance.
    return look_alike && (a.request.ask == b.request.ask || is_compound(earlier) || is_compound(later));

  if (is_readable_answer(a) && is_readable_answer(b) && (earlier.cause || later.cause))
    return is_the_same_unexplained_mistake(earlier, later);
  if (are_known_to_differ(earlier, later)) return false;
  // A hash that depends on the way to a position may happen to be that of another.
  const auto is_of_a_way = [](const Bug& bug) {
    const Asks asks = requests_in(bug.script());
    return bug.failure().request.ask == Ask::hash && (asks.has(Ask::play) || asks.has(Ask::null));
  };
  return (look_alike || (is_of_a_way(earlier) && is_of_a_way(later))) && past_of(earlier) == past_of(later);
}

bool may_be_two_miscounts(const Bug& a, const Bug& b) {
  const auto what_comes_before = [](const Bug& bug) {
    const bool has_other_games = bug.script().size() > 1;
    const auto counts = std::ranges::count(bug.script().back().requests, Ask::perft, &Request::ask);
    return std::pair(has_other_games, has_other_games || counts > 1);
  };
  const auto is_a_shrunk_miscount = [](const Bug& bug) {
    return bug.failure().miscount && !bug.ran_out_of_time;
  };
  return is_a_shrunk_miscount(a) && is_a_shrunk_miscount(b) && what_comes_before(a) != what_comes_before(b);
}

std::size_t kinds_of_difference(const Bug& bug) {
  if (edits_of(bug) == nullptr) return 0;
  std::vector<RuleEdit> kinds;
  for (const RuleEdit& edit : edits_of(bug)->rules) {
    if (std::ranges::none_of(kinds, [&](const RuleEdit& each) { return are_of_one_kind(edit, each); }))
      kinds.push_back(edit);
  }
  return kinds.size();
}

Bug narrowed_to_its_case(Bug bug) {
  if (edits_of(bug) == nullptr) return bug;
  Edits edits = *edits_of(bug);
  std::vector<RuleEdit> shown = edits.rules;
  std::erase_if(shown, [&](const RuleEdit& edit) { return !give({.rules = {edit}}, bug.shown); });
  if (shown.empty()) return bug;  // It takes several together.

  std::erase_if(edits.rules, [&](const RuleEdit& edit) {
    return std::ranges::none_of(shown, [&](const RuleEdit& own) { return are_of_one_kind(edit, own); });
  });
  bug.cause.value().edits = std::make_shared<const Edits>(std::move(edits));
  return bug;
}

}  // namespace duckchess
