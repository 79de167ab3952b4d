// A game's shape: how often each kind of event happens in it, in a row and in all. Counters overflow and
// buffers fill on these, and not on any single command.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "games/rules/board.hpp"

namespace duckchess {

/// What a command can be. Most commands are several of these at once.
enum class Event : std::uint8_t {
  // Invalid commands.
  invalid,
  after_end,
  empty_source,
  wrong_side,
  no_movement,
  out_of_reach,
  blocked,
  own_piece,
  same_command,
  invalid_on_red_turn,
  invalid_on_blue_turn,
  invalid_during_check,
  loser_moves_after_end,  ///< It would be valid if play went on.
  winner_moves_after_end,
  // Valid commands.
  valid,
  capture,
  no_capture,
  check,
  no_check,
  red_in_check,
  blue_in_check,
  same_piece,                                       ///< The side moves the piece that it moved last.
  repetition,                                       ///< A position comes back more often than any has before.
  captain_move,                                     // One for each kind, in order.
  captain_check = captain_move + all_kinds.size(),  // Likewise.
};

inline constexpr auto all_events = [] {
  std::array<Event, static_cast<std::size_t>(Event::captain_check) + all_kinds.size()> events{};
  for (std::size_t i = 0; i < events.size(); ++i) events[i] = static_cast<Event>(i);
  return events;
}();

constexpr std::size_t index(Event event) { return static_cast<std::size_t>(event); }
constexpr Event move_by(Kind kind) { return all_events[index(Event::captain_move) + index(kind)]; }
constexpr Event check_by(Kind kind) { return all_events[index(Event::captain_check) + index(kind)]; }

constexpr bool is_move(Event event) {
  using enum Event;
  constexpr std::array of_invalid_commands{invalid,
                                           after_end,
                                           empty_source,
                                           wrong_side,
                                           no_movement,
                                           out_of_reach,
                                           blocked,
                                           own_piece,
                                           same_command,
                                           invalid_on_red_turn,
                                           invalid_on_blue_turn,
                                           invalid_during_check,
                                           loser_moves_after_end,
                                           winner_moves_after_end};
  return std::ranges::count(of_invalid_commands, event) == 0;
}

/// "after-end", "horse-check"
std::string name_of(Event event);

enum class Measure : std::uint8_t { run, total };
inline constexpr std::array all_measures{Measure::run, Measure::total};

/// The amounts that count as features, in rising order. The last is nearly the most that fits in a contest's
/// game, with some commands to spare for showing what the program does next.
const std::vector<std::size_t>& milestones(Measure measure, Event event);
inline constexpr std::size_t most_milestones = 7;

/// Measures one game, a command at a time, in constant memory.
class ShapeMeter {
 public:
  /// Whether the command would be this event, if it came next.
  bool would_be(Event event, const Board& before, Command command) const {
    return events_of(before, command)[index(event)];
  }
  void add(const Board& before, Command command);

  /// The longest run, or the total.
  std::size_t amount(Measure measure, Event event) const;
  std::size_t current_run(Event event) const { return counts_[index(event)].run; }
  std::optional<Command> last_move(Side side) const { return last_moves_[index(side)]; }

 private:
  using Events = std::bitset<all_events.size()>;
  struct Count {
    std::size_t run = 0;
    std::size_t longest_run = 0;
    std::size_t total = 0;
  };
  struct Visits {
    std::uint32_t key = 0;
    std::uint32_t count = 0;
  };

  Events events_of(const Board& before, Command command) const;
  Events events_of_move(const Board& before, Command move) const;
  std::uint32_t key_after(const Board& before, Command move) const;
  std::size_t slot_of(std::uint32_t key) const;

  std::array<Count, all_events.size()> counts_{};
  Events last_events_;
  std::optional<Command> last_command_;
  std::array<std::optional<Command>, 2> last_moves_;
  bool in_check_ = false;

  // A hash table of the positions so far. It has room for any contest's game, and is emptied when half full.
  std::array<Visits, 2048> visits_{};
  std::size_t positions_ = 0;
  std::uint32_t key_ = 0;
};

}  // namespace duckchess
