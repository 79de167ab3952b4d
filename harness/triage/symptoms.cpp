#include "symptoms.hpp"

#include "duckchess/text.hpp"
#include "same_bug.hpp"
#include "shrinking_moves.hpp"
#include "sightings.hpp"

namespace duckchess {
namespace {

bool shows_the_state(const Failure& failure) {
  return std::ranges::count(showing_the_state, failure.request.ask) > 0;
}

/// Such a value is only compared with others of its kind, and the rest of the state may well be sound.
bool is_a_mere_value(const Failure& failure) {
  return failure.request.ask == Ask::hash || failure.request.is_compared;
}

/// Where the failing request is asked, before any command of its own.
Position position_of(const Case& failing) {
  const Failure& failure = failing.failure;
  const Game game = game_of(failing);
  const std::size_t played = std::min(failure.after.value_or(SIZE_MAX), game.commands.size());
  return Board::of(game, failure.in_position() || played == 0 ? played : played - 1).position();
}

/// The move that the reply is wrong about, if it is about one.
std::optional<Command> move_in_question(const Failure& failure) {
  if (failure.probe) return failure.probe;
  const Ask ask = failure.request.ask;
  const bool names_a_move =
      (ask == Ask::play || ask == Ask::gives_check) && !is_of_the_process(failure.symptom);
  return names_a_move ? std::optional(failure.request.command) : std::nullopt;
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

/// The same counts, each in a game that is set up in its position.
Script with_each_count_set_up(const Script& script) {
  Script counts;
  for (const GameScript& game : script) {
    Follower follower(game.start);
    for (const Request request : game.requests) {
      if (request.ask == Ask::perft)
        counts.push_back({follower.board().position(), {{Ask::position}, request}});
      follower.follow(request);
    }
  }
  return counts;
}

/// A table of counts is keyed by the hash. It is misled if two positions that the count's own case sets up
/// have one hash, or if that case's moves leave the hash stale, and the counts are right without them.
bool misleads_its_table(const Bug& of_a_hash, const Bug& of_a_count, const Oracle& oracle) {
  if (!is_a_wrong_hash(of_a_hash.failure()) || !of_a_count.failure().miscount) return false;
  const std::optional<Case> seen = sighting_on_the_way(of_a_hash, of_a_count.shown, oracle);
  if (!seen) return false;
  if (seen->failure.sharing_a_hash.empty()) {
    const Script counts = with_each_count_set_up(of_a_count.script());
    return !oracle.about(of_a_count).failure_like(identity_of(of_a_count.failure()), counts) &&
           !oracle.is_out_of_time();
  }
  const auto is_set_up = [&](const Position& position) {
    return std::ranges::any_of(
        of_a_count.script(), [&](const GameScript& game) { return start_of({game.start, {}}) == position; });
  };
  return std::ranges::all_of(seen->failure.sharing_a_hash, is_set_up);
}

bool is_a_symptom_of(const Bug& plain, const Bug& compound, const Oracle& oracle) {
  // A count that leaves the state wrong is likely to miscount too, where that is not its last step.
  const bool is_plainer =
      !is_compound(plain) || (is_a_shallow_miscount(plain) && !compound.failure().miscount);
  if (!is_compound(compound) || !is_plainer) return false;
  // A wrong hash or evaluation may change a count or a value, and breaks no list of moves.
  const bool is_a_value = compound.failure().miscount || is_a_mere_value(compound.failure());
  if (is_a_mere_value(plain.failure()) && !is_a_value) return false;

  if (misleads_its_table(plain, compound, oracle)) return true;

  constexpr std::size_t plies_of_an_action = 2;
  const std::size_t plies = std::max<std::size_t>(compound.failure().request.depth, plies_of_an_action);
  if (!sighting_in(position_of(compound.shown), plies, plain, oracle)) return false;
  // Any count or search makes moves and takes them back, so it would spoil the state in just that way.
  if (looks_like(plain, compound.shown) && !past_of(plain).has(Ask::null)) return true;
  // A bug that shows even where the captains are alone and far apart would take the blame for every other.
  return !sighting_in(parse_fen("9/9/k8/9/9/9/9/8K/9/9 w"), plies_of_an_action, plain, oracle);
}

/// A hash that is set up without the side to move also depends on the way to a position.
bool is_of_the_same_key(const Bug& of_a_way, const Bug& of_the_side, const Oracle& oracle) {
  const std::vector<Position>& two = of_the_side.failure().sharing_a_hash;
  const bool lacks_the_side = two.size() == 2 && two[0] == with_turn_passed(two[1]);
  if (!lacks_the_side || !is_a_wrong_hash(of_a_way.failure())) return false;
  const std::optional<Case> seen = sighting_in(start_of({}), 2, of_a_way, oracle);
  return seen && looks_like(of_a_way, *seen);
}

/// Whether the host needs a kind of request that the bug does not, such as `undo`, and has met the bug before
/// the first of those.
bool shows_sooner(const Bug& bug, const Bug& host, const Oracle& oracle) {
  Asks further = past_of(host);
  further.remove(past_of(bug));
  const std::size_t game = host.failure().at.game;
  const std::vector<Request>& requests = host.script()[game].requests;
  const auto first = std::ranges::find_if(requests, [&](Request each) { return further.has(each.ask); });
  if (first == requests.end()) return false;
  const Place before{game, static_cast<std::size_t>(first - requests.begin()) - 1};
  return sighting_on_the_way(bug, {cut_after(host.script(), before), host.failure()}, oracle).has_value();
}

}  // namespace

bool follows_from(const Bug& earlier, const Bug& later, const Oracle& oracle) {
  if (!earlier.failure().is_placed || !later.failure().is_placed) return false;
  if (is_a_symptom_of(earlier, later, oracle) || is_about_the_same_piece(earlier, later, oracle) ||
      is_of_the_same_key(earlier, later, oracle) || is_of_the_same_key(later, earlier, oracle))
    return true;

  // The very move that spoils the state may be answered wrongly, and then nothing can be asked after it.
  const auto is_like_it = [&](const Bug& symptom) { return is_the_same_bug(symptom, later); };
  if (is_readable_answer(later.failure()) && std::ranges::any_of(earlier.also, is_like_it) &&
      !from_its_position(later.shown, oracle.about(later)))
    return true;

  const bool may_spoil =
      shows_the_state(earlier.failure()) || earlier.failure().symptom == Symptom::undefined_behaviour;
  if (!may_spoil) return false;
  // The later one's own failure would be taken for a sighting of the earlier.
  if (may_be_taken_for(earlier, later.shown))
    return shows_sooner(earlier, later, oracle) || shows_sooner(later, earlier, oracle);
  const std::optional<Case> breach = sighting_on_the_way(earlier, later.shown, oracle);
  if (!breach) return false;
  // A stale hash also fails the engine's own check of its state. Each case then shows both.
  const bool is_mutual =
      shows_the_state(later.failure()) && sighting_on_the_way(later, earlier.shown, oracle);
  return is_mutual || comes_of_a_spoilt_state(earlier, *breach, later, oracle);
}

bool lies_beneath(const Bug& earlier, const Bug& later, const Oracle& oracle) {
  return earlier.failure().is_placed && later.failure().is_placed && is_a_symptom_of(later, earlier, oracle);
}

}  // namespace duckchess
