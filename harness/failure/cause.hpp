// A mistake, as a few edits to the rule book which predict a program's wrong answers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "duckchess/vocabulary.hpp"

namespace duckchess {

/// Something to ask about a piece that goes, or is aimed, from one square to another. Its value is a number.
/// diagnose/facts.cpp works each one out, and report/causes.cpp has its words.
enum class Fact : std::uint8_t {
  kind,
  side,
  // The way that it goes. The first three are 1 if it is the way that the condition's `at` gives.
  offset,
  shape,    ///< The offset without its signs.
  heading,  ///< The signs alone.
  row_sign,
  column_sign,
  rows_gone,
  columns_gone,
  distance,
  forwards,
  wraps,  ///< Whether a real step lands there by running round the edge of an array `at.y` wide.
  // Where.
  from_row,
  from_column,
  to_row,
  to_column,
  to_rank,  ///< The row as its own side counts.
  // What stands about.
  target_occupied,
  target_kind,
  occupied,        ///< The square `at` from the source.
  occupied_ahead,  ///< The same, with `at` turned to point the way that the piece goes.
  blocked_before_last,
  blocked_after_first,
  blocked_by_enemy,
  blocked_by_friend,
  blocker_kind,
  line_clear,
  exposes_captain,
  attackers,
  // The latest move.
  piece_just_moved,
  side_just_moved,
  just_captured,
  // The game so far.
  check_stood,
  after_invalid,
  target_was_left,
  target_captain_moved,
  invalid_commands,
  command_number,
  commands_left,
  moves_made,
  captures,
  red_losses,
  blue_losses,
};

constexpr bool is_about_way(Fact fact) { return fact >= Fact::offset && fact <= Fact::wraps; }
constexpr bool is_about_place(Fact fact) { return fact >= Fact::from_row && fact <= Fact::to_rank; }
constexpr bool is_about_history(Fact fact) { return fact >= Fact::check_stood; }

struct Condition {
  enum class Compare : std::uint8_t { is, is_not, at_least, at_most };

  Fact fact;
  int value = 1;
  Compare compare = Compare::is;
  Square at{};

  auto operator<=>(const Condition&) const = default;
};

/// The reasons why a piece does not reach a square, as bits.
using Objections = std::uint8_t;
namespace objection {
inline constexpr Objections blocked = 1;
inline constexpr Objections out_of_reach = 2;
inline constexpr Objections own_piece = 4;
inline constexpr Objections wrong_side = 8;
inline constexpr Objections no_movement = 16;
inline constexpr Objections game_over = 32;
inline constexpr Objections no_piece = 64;  ///< Or a square is off the board. No edit waives this.
}  // namespace objection

enum class Effect : std::uint8_t {
  refuses_move,
  accepts_command,
  misses_check,
  imagines_check,
  misnames_mover,
  misnames_captured,
  ends_game,
  plays_on,
};

constexpr bool is_about_check(Effect effect) {
  return effect == Effect::misses_check || effect == Effect::imagines_check;
}

/// What the program does differently wherever all the conditions hold.
struct RuleEdit {
  Effect effect;
  Objections waived = 0;  ///< What it overlooks, if it accepts a command or imagines a check.
  std::vector<Condition> conditions{};

  const Condition* find(Fact fact) const {
    for (const Condition& condition : conditions) {
      if (condition.fact == fact) return &condition;
    }
    return nullptr;
  }
  bool has_fact(bool (*wanted)(Fact)) const {
    return std::ranges::any_of(conditions, wanted, &Condition::fact);
  }
  /// The one kind of piece that it is about, if there is one.
  std::optional<Kind> kind() const {
    const Condition* const condition = find(Fact::kind);
    return condition != nullptr && condition->compare == Condition::Compare::is
               ? std::optional(all_kinds.at(condition->value))
               : std::nullopt;
  }
  bool operator==(const RuleEdit&) const = default;
};

/// For an edit to moves: the same edit to check.
inline std::optional<RuleEdit> twin_for_check(RuleEdit edit) {
  if (edit.effect > Effect::accepts_command) return std::nullopt;
  edit.effect = edit.effect == Effect::refuses_move ? Effect::misses_check : Effect::imagines_check;
  return edit;
}

inline bool adds_steps(const RuleEdit& edit) { return (edit.waived & objection::out_of_reach) != 0; }

/// What the program's starting board has on one square.
struct StartEdit {
  Square square;
  Piece piece;
};

/// A way to keep the state of the game wrongly.
enum class StateEdit : std::uint8_t {
  swaps_x_and_y,
  blue_starts,
  turn_not_passed,
  invalid_passes_turn,
  source_not_cleared,
  mover_vanishes,
  red_captain_not_followed,  ///< It looks for check where the captain began.
  blue_captain_not_followed,
};

struct Edits {
  std::vector<StartEdit> start{};
  std::vector<StateEdit> state{};
  std::vector<RuleEdit> rules{};

  bool changes_state() const { return !start.empty() || !state.empty(); }
  bool empty() const { return !changes_state() && rules.empty(); }
};

struct Cause {
  Edits edits{};                       ///< Empty if nothing was found that predicts the wrong answers.
  std::vector<Condition> in_common{};  ///< What those that it does not predict have in common.
  std::optional<Kind> culprit{};

  std::uint64_t predicted = 0;        ///< Wrong answers.
  std::uint64_t unpredicted = 0;      ///< Wrong answers that are put down to it, but are not predicted.
  std::uint64_t new_games = 0;        ///< Planned to refute it, once it had been proposed.
  std::uint64_t new_predictions = 0;  ///< Of wrong answers in those.
  std::uint64_t new_predictions_met = 0;
};

}  // namespace duckchess
