// What the condition of a mistake can ask about.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "games/rules/board.hpp"
#include "support/text/note.hpp"

namespace duckchess {

/// A game between two commands, as the program under test is thought to have it.
struct GameState {
  Board board;
  std::array<Square, 2> captains{};  ///< Where each is, or was taken.
  Square last_target{-1, -1};
  bool over = false;
  bool check = false;
};

/// The pieces of either side that reach the other's captain, even if the game is over.
SquareSet attackers_in(const GameState& now);

/// A square, by where it lies from a piece. A slip may count its row from the piece's column, or its column
/// from the piece's row.
struct Relative {
  Square offset;
  bool row_from_y = false;
  bool column_from_x = false;

  bool is_mixed_up() const { return row_from_y || column_from_x; }
  bool operator==(const Relative&) const = default;
};

/// Does the piece on `from` reach `to`, as a move or in order to give check?
struct Question {
  const GameState* state;
  Square from;
  Square to;
  bool about_check = false;

  Piece piece() const { return state->board[from]; }
  Square step() const { return {to.x - from.x, to.y - from.y}; }
  Square beside(Relative where) const {
    return {(where.row_from_y ? from.y : from.x) + where.offset.x,
            (where.column_from_x ? from.x : from.y) + where.offset.y};
  }
  bool is_occupied(Relative where, bool if_off_the_board) const {
    return beside(where).on_board() ? static_cast<bool>(state->board[beside(where)]) : if_off_the_board;
  }
};

/// The reasons why a piece does not reach a square, as bits.
using Objections = unsigned;
namespace objection {
inline constexpr Objections blocked = 1;
inline constexpr Objections out_of_reach = 2;
inline constexpr Objections own_piece = 4;
inline constexpr Objections wrong_side = 8;
inline constexpr Objections no_movement = 16;
inline constexpr Objections game_over = 32;
inline constexpr Objections no_piece = 64;  ///< Or a square is off the board. No edit waives this.
}  // namespace objection

Objections objections_to(const Question& question);

struct Fact {
  enum class About : std::uint8_t { piece, target, way, place, blockers, play };
  /// A choice has a phrase for each value. Any other has one phrase, with the value as {0}.
  enum class Type : std::uint8_t { choice, number, kind, step, heading, square };

  About about;
  Type type;
  int (*value)(const Question&);  ///< Negative where there is nothing to say.
  std::vector<Phrase> words;

  /// Whether its one phrase is false wherever it has no value.
  bool is_yes_or_no() const { return type == Type::choice && words.size() == 1; }
};

/// The plainest come first. To add one, add its row in facts.cpp and raise fact::count. Keep it only if
/// `scripts/bench diagnosis` then states more mistakes, and all of them hold.
std::span<const Fact> facts();

/// The places of those that other code needs by name.
namespace fact {
inline constexpr std::size_t kind = 0;
inline constexpr std::size_t side = 1;
inline constexpr std::size_t step = 2;
inline constexpr std::size_t heading = 3;
inline constexpr std::size_t count = 31;
}  // namespace fact

/// The one of the eight directions that a step leans to.
constexpr Square heading_of(Square step) {
  return {std::clamp<int>(step.x, -1, 1), std::clamp<int>(step.y, -1, 1)};
}

/// An offset as the value of a fact, and back.
constexpr int code_of(Square offset) { return (offset.x + rows) * 2 * columns + offset.y + columns; }
constexpr Square offset_coded(int code) {
  return {code / (2 * columns) - rows, code % (2 * columns) - columns};
}

/// A fact's value lies in a range.
struct Condition {
  static constexpr int no_limit = 1000;

  std::size_t fact;
  int least;
  int most = least;

  bool admits(int value) const { return value >= least && value <= most; }
  bool holds(const Question& question) const { return admits(facts()[fact].value(question)); }
  bool operator==(const Condition&) const = default;
};

}  // namespace duckchess
