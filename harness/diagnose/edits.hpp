// A mistake, as a few edits to the rule book.
#pragma once

#include <algorithm>

#include "compare/failure/identity.hpp"
#include "diagnose/facts.hpp"

namespace duckchess {

/// What the program does differently wherever all the conditions hold.
struct RuleEdit {
  enum class Effect : std::uint8_t {
    refuses,    ///< The piece does not take a step that it has.
    overlooks,  ///< It does in spite of `waived`, unless a square in `tested` is occupied.
    reports,    ///< `field` is given as `said`. For a name, true stands for a wrong one.
  };

  Effect effect;
  bool of_moves = false;
  bool of_check = false;
  Objections waived = 0;
  Field field = Field::none;
  bool said = false;
  std::vector<Condition> conditions{};
  std::vector<Relative> tested{};
  bool edge_blocks = false;  ///< Whether one that is off the board counts as occupied.
  bool second_way =
      false;  ///< Whether the step's real legs serve as well, as for an entry that a table has twice.

  std::optional<int> value_of(std::size_t fact) const {
    const auto found = std::ranges::find(conditions, fact, &Condition::fact);
    return found != conditions.end() ? std::optional(found->least) : std::nullopt;
  }
  std::optional<Kind> kind() const {
    return value_of(fact::kind) ? std::optional(all_kinds.at(conditions[0].least)) : std::nullopt;
  }
  std::optional<Square> step() const {
    const std::optional<int> code = value_of(fact::step);
    return code ? std::optional(offset_coded(*code)) : std::nullopt;
  }
  /// Whether it asks only which piece takes which step, as one entry of a table does.
  bool is_of_one_step() const { return step() && conditions.back().fact == fact::step; }
  /// Its conditions, but for the piece and its direction.
  std::vector<Condition> settings() const {
    return {std::ranges::find_if(conditions, [](const Condition& each) { return each.fact > fact::heading; }),
            conditions.end()};
  }
  bool applies_to(const Question& question) const {
    return (question.about_check ? of_check : of_moves) &&
           std::ranges::all_of(conditions, [&](const Condition& each) { return each.holds(question); });
  }
  /// Check after the move that ends the game is a matter of its own, for an edit that waives the end.
  bool reports_on(const Question& move, bool ends_game) const {
    return effect == Effect::reports && (field != Field::check || ends_game == (waived != 0)) &&
           applies_to(move);
  }
  bool operator==(const RuleEdit&) const = default;
};

/// What the program's starting board has on one square.
struct StartEdit {
  Square square;
  Piece piece;

  bool operator==(const StartEdit&) const = default;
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

/// A piece may lose all its steps, and gain as many. More are not read as one mistake.
inline constexpr std::size_t most_plain_edits = 16;

struct Edits {
  std::vector<StartEdit> start{};
  std::vector<StateEdit> state{};
  std::vector<RuleEdit> rules{};

  bool changes_state() const { return !start.empty() || !state.empty(); }
  bool empty() const { return !changes_state() && rules.empty(); }

  /// The other's rules come after these, and its start and state, if it has any, replace these.
  void add(const Edits& other) {
    if (other.changes_state()) {
      start = other.start;
      state = other.state;
    }
    rules.insert(rules.end(), other.rules.begin(), other.rules.end());
  }

  bool operator==(const Edits&) const = default;
};

}  // namespace duckchess
