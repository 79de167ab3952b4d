// What experiments have shown about some wrong answers.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "games/rules/square_set.hpp"
#include "support/text/note.hpp"

namespace duckchess {

struct Edits;

struct Cause {
  /// The changes to the rule book that predict the answers. Null unless they have survived new games.
  std::shared_ptr<const Edits> edits{};
  std::optional<Kind> culprit{};
  SquareSet odd_at_start{};       ///< Squares that begin with something that is no piece of the game.
  bool loses_a_captain = false;   ///< Whether checks go wrong only once a captain has moved.
  std::uint64_t predicted = 0;    ///< Wrong answers in the games that the edits were chosen from.
  std::uint64_t unpredicted = 0;  ///< Those that were examined, if there are no edits.
  std::uint64_t new_games = 0;
  std::uint64_t new_predictions = 0;  ///< Wrong answers in the new games. Every one came as predicted.

  // The rest is about the case that is shown.
  Note mistake{};  ///< A sentence to a line. The first describes the case.
  Note evidence{};
  SquareSet tested{};  ///< What the program tests in place of a leg.
  SquareSet legs{};    ///< What it should test, and does not.
  SquareSet needed{};  ///< The pieces without any one of which it answers rightly.
};

}  // namespace duckchess
