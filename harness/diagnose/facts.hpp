// What a condition can ask about.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "failure/cause.hpp"
#include "rules/board.hpp"

namespace duckchess {

/// A game between two commands, as the program under test is thought to have it.
struct Situation {
  Board board;
  SquareSet touched{};  ///< The squares that a move has left or landed on.
  SquareSet left{};
  std::array<Square, 2> captains{};  ///< Where each is, or was taken.
  Square last_target{-1, -1};
  bool last_move_captured = false;
  bool over = false;
  bool check = false;
  bool check_before = false;
  bool after_invalid = false;
  int commands = 0;
  int commands_left = 0;
  int moves = 0;
  std::array<int, 2> losses{};
};

/// The pieces of either side that reach the other's captain, even if the game is over.
SquareSet attackers_in(const Situation& now);

/// The signs of an offset.
Square heading_of(Square offset);

/// Does the piece on `from` reach `to`, as a move or in order to give check?
struct Question {
  const Situation* situation;
  Square from;
  Square to;
  bool about_check = false;

  Piece piece() const { return situation->board[from]; }
};

/// Why, by the rules, it does not.
Objections objections_to(const Question& question);

bool holds(const Condition& condition, const Question& question);
bool all_hold(std::span<const Condition> conditions, const Question& question);

/// The conditions that hold for the seed. Where a number may have a threshold, the others suggest where it
/// is.
std::vector<Condition> conditions_for(const Question& seed, std::span<const Question> others);

/// How unlikely it is to be part of a real mistake. The best guess is the cheapest that fits.
double cost_of(const Condition& condition);

/// The square that a condition on Fact::occupied or Fact::occupied_ahead looks at. It may be off the board.
Square square_asked(const Condition& condition, const Question& question);

}  // namespace duckchess
