#include "shape.hpp"

#include <algorithm>
#include <bit>

#include "duckchess/text.hpp"
#include "games/rules/rng.hpp"

namespace duckchess {
namespace {

/// One piece's share in the key of a position.
std::uint32_t key_of(Piece piece, Square square) {
  return piece ? static_cast<std::uint32_t>(Rng(piece.code() * square_count + square.index()).next()) : 0;
}

std::optional<Event> event_of(Refusal refusal) {
  switch (refusal) {
    case Refusal::game_over:
      return Event::after_end;
    case Refusal::empty_source:
      return Event::empty_source;
    case Refusal::wrong_side:
      return Event::wrong_side;
    case Refusal::no_movement:
      return Event::no_movement;
    case Refusal::out_of_reach:
      return Event::out_of_reach;
    case Refusal::blocked:
      return Event::blocked;
    case Refusal::own_piece:
      return Event::own_piece;
    default:
      return std::nullopt;
  }
}

}  // namespace

std::string name_of(Event event) {
  for (const Kind kind : all_kinds) {
    if (event == check_by(kind)) return to_string(kind) + "-check";
    if (event == move_by(kind)) return to_string(kind) + "-move";
  }
  constexpr std::array names{"invalid",
                             "after-end",
                             "empty-source",
                             "wrong-side",
                             "no-movement",
                             "out-of-reach",
                             "blocked",
                             "own-piece",
                             "same-command",
                             "invalid-on-red-turn",
                             "invalid-on-blue-turn",
                             "invalid-during-check",
                             "loser-moves-after-end",
                             "winner-moves-after-end",
                             "valid",
                             "capture",
                             "no-capture",
                             "check",
                             "no-check",
                             "red-in-check",
                             "blue-in-check",
                             "same-piece",
                             "repetition"};
  static_assert(names.size() == index(Event::captain_move));
  return names[index(event)];
}

const std::vector<std::size_t>& milestones(Measure measure, Event event) {
  static const std::vector<std::size_t> usual{4, 16, 64, 128, 256, 512, 950};
  static const std::vector<std::size_t> captures{4, 16, 31};
  static const std::vector<std::size_t> repetitions{4, 16, 64, 128, 240};  // One takes four moves.
  static const std::vector<std::size_t> none;
  if (event == Event::repetition) return measure == Measure::total ? repetitions : none;
  return event == Event::capture ? captures : usual;
}

void ShapeMeter::add(const Board& before, Command command) {
  const Events events = events_of(before, command);
  for (std::uint64_t left = (events | last_events_).to_ullong(); left != 0; left &= left - 1) {
    const int event = std::countr_zero(left);
    Count& count = counts_[event];
    count.run = events[event] ? count.run + 1 : 0;
    count.total += events[event] ? 1 : 0;
    count.longest_run = std::max(count.longest_run, count.run);
  }
  last_events_ = events;
  last_command_ = command;
  if (!events[index(Event::valid)]) return;

  last_moves_[index(before.to_move())] = command;
  in_check_ = events[index(Event::check)];
  if (positions_ == visits_.size() / 2) {
    visits_ = {};
    positions_ = 0;
  }
  key_ = key_after(before, command);
  Visits& visits = visits_[slot_of(key_)];
  visits.key = key_;
  if (visits.count++ == 0) ++positions_;
}

std::size_t ShapeMeter::amount(Measure measure, Event event) const {
  return measure == Measure::run ? counts_[index(event)].longest_run : counts_[index(event)].total;
}

ShapeMeter::Events ShapeMeter::events_of(const Board& before, Command command) const {
  const Refusal refusal = before.refusal(command);
  if (refusal == Refusal::none) return events_of_move(before, command);
  Events events;
  events.set(index(Event::invalid));
  if (const std::optional<Event> cause = event_of(refusal)) events.set(index(*cause));
  events[index(Event::same_command)] = command == last_command_;
  if (!before.over()) {
    events.set(
        index(before.to_move() == Side::red ? Event::invalid_on_red_turn : Event::invalid_on_blue_turn));
    events[index(Event::invalid_during_check)] = in_check_;
  } else if (const Route* const route = before.route(command); route != nullptr && before.open(*route)) {
    const Side winner = before[before.captains().first()].side();
    events.set(index(before[command.from].is(winner) ? Event::winner_moves_after_end
                                                     : Event::loser_moves_after_end));
  }
  return events;
}

ShapeMeter::Events ShapeMeter::events_of_move(const Board& before, Command move) const {
  Events events;
  events.set(index(Event::valid));
  events.set(index(move_by(before[move.from].kind())));
  events.set(index(before[move.to] ? Event::capture : Event::no_capture));
  const std::optional<Command> last = last_move(before.to_move());
  events[index(Event::same_piece)] = last && last->to == move.from;
  events[index(Event::repetition)] =
      visits_[slot_of(key_after(before, move))].count > amount(Measure::total, Event::repetition);

  const Board after = before.after(move);
  for (const Side side : all_sides) {
    if (after.over()) break;
    for (const Square from : after.attackers(opponent(side), after.captain(side))) {
      events.set(index(Event::check));
      events.set(index(side == Side::red ? Event::red_in_check : Event::blue_in_check));
      events.set(index(check_by(after[from].kind())));
    }
  }
  events[index(Event::no_check)] = !events[index(Event::check)];
  return events;
}

std::uint32_t ShapeMeter::key_after(const Board& before, Command move) const {
  constexpr std::uint32_t turn = 0x5380'2019;
  const Piece mover = before[move.from];
  return key_ ^ turn ^ key_of(mover, move.from) ^ key_of(mover, move.to) ^ key_of(before[move.to], move.to);
}

std::size_t ShapeMeter::slot_of(std::uint32_t key) const {
  std::size_t slot = key % visits_.size();
  while (visits_[slot].count > 0 && visits_[slot].key != key) slot = (slot + 1) % visits_.size();
  return slot;
}

}  // namespace duckchess
