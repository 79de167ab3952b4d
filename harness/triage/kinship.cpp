#include "kinship.hpp"

#include "diagnose/edited_rules.hpp"
#include "duckchess/text.hpp"
#include "games/rules/rng.hpp"
#include "games/rules/symmetry.hpp"
#include "shrinking_moves.hpp"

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

/// Or else it needs such a request before its own.
bool is_compound(const Bug& bug) {
  const auto counts_or_acts = [](Request each) { return each.ask == Ask::perft || each.ask == Ask::act; };
  return is_compound(bug.failure()) ||
         std::ranges::any_of(bug.script()[bug.failure().at.game].requests, counts_or_acts);
}

bool shows_the_state(const Failure& failure) {
  return std::ranges::count(showing_the_state, failure.request.ask) > 0;
}

/// Such a value is only compared with others of its kind, and the rest of the state may well be sound.
bool is_a_mere_value(const Failure& failure) {
  return failure.request.ask == Ask::hash || failure.request.is_compared;
}

Asks requests_in(const Script& script) {
  Asks asks;
  for (const GameScript& game : script) {
    for (const Request request : game.requests) asks.add(request.ask);
  }
  return asks;
}

/// What it takes beside moves: a hash that `null` spoils is not one that a capture spoils.
Asks past_of(const Bug& bug) {
  Asks past = requests_in(bug.script());
  past.keep_only({Ask::undo, Ask::null, Ask::act, Ask::copy});
  return past;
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

/// Where the failing request is asked, before any command of its own.
Position position_of(const Case& failing) {
  const Failure& failure = failing.failure;
  const Game game = game_of(failing);
  const std::size_t played = std::min(failure.after.value_or(SIZE_MAX), game.commands.size());
  return Board::of(game, failure.in_position() || played == 0 ? played : played - 1).position();
}

/// Only what that bug's case asks, so that no third bug comes first.
Abilities abilities_to_show(const Bug& bug, const Oracle& oracle) {
  Abilities abilities = oracle.tested().facts().abilities;
  Asks asks = requests_in(bug.script());
  asks.add(Ask::play);
  abilities.own.keep_only(asks);
  std::erase_if(abilities.actions, [&](Action each) { return each != bug.failure().request.action; });
  return abilities;
}

std::optional<Case> sighting_of(const Bug& bug, Script script, const Oracle& oracle) {
  Place unused;
  script = with_close_questions(script, abilities_to_show(bug, oracle), unused);
  const Run run = oracle.in(bug.failure().variant)
                      .run(script, {.purpose = RunSettings::Purpose::chase, .chased = bug.failure().symptom});
  if (run.failures.empty() || !run.failures[0].is_placed) return std::nullopt;
  Case seen{std::move(script), run.failures[0]};
  // Whether a stale hash is first noticed as that of another position is chance.
  const auto is_a_wrong_hash = [](const Failure& each) {
    return each.request.ask == Ask::hash && each.symptom == Symptom::invariant;
  };
  if (!looks_like(bug, seen) && !(is_a_wrong_hash(bug.failure()) && is_a_wrong_hash(seen.failure)))
    return std::nullopt;
  return seen;
}

/// Looks for the bug along the host's own moves.
std::optional<Case> sighting_on_the_way(const Bug& bug, const Case& host, const Oracle& oracle) {
  const Ask own = host.failure.request.ask;
  Script script = host.script;
  for (GameScript& game : script)
    std::erase_if(game.requests,
                  [&](Request each) { return each.ask == own && only_looks(own) && own != Ask::act; });

  // A value is judged by what objects say that are set up afresh.
  const Position end = followed(script.back(), script.back().requests.size() - 1).board().position();
  script.push_back({end});
  script.push_back({Symmetry{.flip = true}(end)});
  return sighting_of(bug, script, oracle);
}

/// A line of moves such as a search would go down, with captures first. It is taken back and begun again if
/// that can be asked, and its end is then set up afresh.
void add_line(Script& script, const Position& start, std::size_t plies, Asks asks, Rng& rng) {
  Board board(start);
  Game line{start, {}};
  while (line.commands.size() < plies && board.move_count() > 0) {
    std::vector<Command> moves = board.moves();
    rng.shuffle(moves);
    const auto capture =
        std::ranges::find_if(moves, [&](Command move) { return static_cast<bool>(board[move.to]); });
    board.move(line.commands.emplace_back(capture != moves.end() && rng.chance(80) ? *capture : moves[0]));
  }
  std::vector<Request>& requests = script.emplace_back(plays_of(line)).requests;
  if (asks.has(Ask::undo) && !line.commands.empty()) {
    requests.insert(requests.end(), line.commands.size(), {Ask::undo});
    requests.push_back({Ask::play, line.commands[0]});
  }
  script.push_back({board.position()});
}

/// Looks for it in the position, for either side, and up to so many plies from there.
std::optional<Case> sighting_in(const Position& asked_in, std::size_t plies, const Bug& bug,
                                const Oracle& oracle) {
  constexpr int lines_of_each_side = 300;
  const Abilities abilities = abilities_to_show(bug, oracle);
  Script script;
  Rng rng(0);
  for (const Position& position : {asked_in, with_turn_passed(asked_in)}) {
    std::ranges::move(questions_about({position, {}}, abilities, {.replay_every = 0}),
                      std::back_inserter(script));
    if (!abilities.own.has(Ask::play)) continue;
    for (const Command move : Board(position).moves()) script.push_back(plays_of({position, {move}}));
    for (int left = plies > 1 ? lines_of_each_side : 0; left > 0; --left)
      add_line(script, position, 1 + rng.below(plies), abilities.own, rng);
  }
  return sighting_of(bug, script, oracle);
}

/// The move that the reply is wrong about, if it is about one.
std::optional<Command> move_in_question(const Failure& failure) {
  if (failure.probe) return failure.probe;
  const Ask ask = failure.request.ask;
  const bool names_a_move =
      (ask == Ask::play || ask == Ask::gives_check) && !is_of_the_process(failure.symptom);
  return names_a_move ? std::optional(failure.request.command) : std::nullopt;
}

/// Asks that bug's question in place of the host's.
std::optional<Case> sighting_in_its_place(const Bug& bug, const Case& host, Command move,
                                          const Oracle& oracle) {
  Script script = cut_after(host.script, host.failure.at);
  const Ask ask = bug.failure().request.ask;
  script.back().requests.back() = {ask, kind_of(ask).takes == RequestKind::Takes::command ? move : Command{}};
  return sighting_of(bug, script, oracle);
}

/// Each is asked in another way, and both are wrong about what one piece can do there.
bool is_about_the_same_piece(const Bug& earlier, const Bug& later, const Oracle& oracle) {
  const Failure& failure = later.failure();
  if (!move_in_question(earlier.failure()) || earlier.failure().request.ask == failure.request.ask)
    return false;
  const auto move_of = [](const std::optional<Case>& seen) {
    return seen ? move_in_question(seen->failure) : std::nullopt;
  };
  const auto in_the_position = [&] {
    return move_of(sighting_in(position_of(later.shown), 1, earlier, oracle));
  };
  if (failure.request.ask == Ask::attacks && !is_of_the_process(failure.symptom)) {
    const std::optional<Command> other = in_the_position();
    return other && other->to == failure.request.command.from;
  }

  const std::optional<Command> own = move_in_question(failure);
  if (!own) return false;
  std::optional<Command> other = move_of(sighting_in_its_place(earlier, later.shown, *own, oracle));
  if (!other && failure.in_position()) other = in_the_position();
  return other && other->from == own->from;
}

/// Whether the state is spoilt at `breach`, and the later failure needs the moves that spoilt it for no other
/// reason that can be seen.
bool comes_of_a_spoilt_state(const Bug& earlier, const Case& breach, const Bug& later, const Oracle& oracle) {
  if (is_a_mere_value(breach.failure)) return false;
  if (breach.failure.symptom == Symptom::wrong_position) return true;  // Nothing is right on the wrong board.
  const Place at = breach.failure.at;
  const auto rest = std::span(breach.script[at.game].requests).subspan(at.request + 1);
  const auto goes_on_with = [&](Ask ask) { return std::ranges::count(rest, ask, &Request::ask) > 0; };
  // A bug in taking a move back needs that move, whatever else the move does.
  if (goes_on_with(Ask::undo) && !past_of(earlier).has(Ask::undo)) return false;
  if (shows_the_state(later.failure()) && !goes_on_with(Ask::play) && !goes_on_with(Ask::undo)) return false;
  return !from_its_position(later.shown, oracle.about(later));
}

bool is_a_symptom_of(const Bug& plain, const Bug& compound, const Oracle& oracle) {
  if (!is_compound(compound) || is_compound(plain)) return false;
  // A wrong hash or evaluation may change a count or a value, and breaks no list of moves.
  const bool is_a_value = compound.failure().miscount || is_a_mere_value(compound.failure());
  if (is_a_mere_value(plain.failure()) && !is_a_value) return false;

  // A bug that shows even where the captains are alone and far apart would take the blame for every other.
  constexpr std::size_t plies_of_an_action = 2;
  const std::size_t plies = std::max<std::size_t>(compound.failure().request.depth, plies_of_an_action);
  return sighting_in(position_of(compound.shown), plies, plain, oracle) &&
         !sighting_in(parse_fen("9/9/k8/9/9/9/9/8K/9/9 w"), plies_of_an_action, plain, oracle);
}

/// A hash that is set up without the side to move also depends on the way to a position.
bool is_of_the_same_key(const Bug& earlier, const Bug& later, const Oracle& oracle) {
  const std::vector<Position>& two = later.failure().sharing_a_hash;
  return earlier.failure().request.ask == Ask::hash && two.size() == 2 &&
         two[0] == with_turn_passed(two[1]) && sighting_in(two[0], 2, earlier, oracle);
}

}  // namespace

bool is_predicted_by(const Bug& bug, const Case& failing) {
  return edits_of(bug) != nullptr && give(*edits_of(bug), failing);
}

bool looks_like(const Bug& bug, const Case& failing) {
  if (edits_of(bug) != nullptr) return is_predicted_by(bug, failing);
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
  // A hash that depends on the way to a position may happen to be that of another.
  const auto is_of_a_way = [](const Bug& bug) {
    const Asks asks = requests_in(bug.script());
    return bug.failure().request.ask == Ask::hash && (asks.has(Ask::play) || asks.has(Ask::null));
  };
  return (look_alike || (is_of_a_way(earlier) && is_of_a_way(later))) && past_of(earlier) == past_of(later);
}

bool follows_from(const Bug& earlier, const Bug& later, const Oracle& oracle) {
  if (!earlier.failure().is_placed || !later.failure().is_placed) return false;
  if (is_a_symptom_of(earlier, later, oracle) || is_about_the_same_piece(earlier, later, oracle) ||
      is_of_the_same_key(earlier, later, oracle))
    return true;

  // The very move that spoils the state may be answered wrongly, and then nothing can be asked after it.
  const auto is_like_it = [&](const Bug& symptom) { return is_the_same_bug(symptom, later); };
  if (is_readable_answer(later.failure()) && std::ranges::any_of(earlier.also, is_like_it) &&
      !from_its_position(later.shown, oracle.about(later)))
    return true;

  const bool may_spoil =
      shows_the_state(earlier.failure()) || earlier.failure().symptom == Symptom::undefined_behaviour;
  const std::optional<Case> breach =
      may_spoil ? sighting_on_the_way(earlier, later.shown, oracle) : std::nullopt;
  if (!breach) return false;
  // A stale hash also fails the engine's own check of its state. Each case then shows both.
  const bool is_mutual =
      shows_the_state(later.failure()) && sighting_on_the_way(later, earlier.shown, oracle);
  return is_mutual || comes_of_a_spoilt_state(earlier, *breach, later, oracle);
}

bool lies_beneath(const Bug& earlier, const Bug& later, const Oracle& oracle) {
  return earlier.failure().is_placed && later.failure().is_placed && is_a_symptom_of(later, earlier, oracle);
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
