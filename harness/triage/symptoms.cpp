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

}  // namespace duckchess
