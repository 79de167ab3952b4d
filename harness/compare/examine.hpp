// The questions that a game becomes. They follow from the game, the rigour and the abilities alone, so a fuzz
// target and a new process are asked exactly the same.
#pragma once

#include "players.hpp"
#include "rigour.hpp"

namespace duckchess {

/// Plays the game in lockstep, and checks the invariants. Returns the first failure.
std::optional<Failure> examine(Players& players, const Game& game, const Rigour& rigour = {});

struct Questions {
  Script script;
  std::optional<Failure> broken_by_reference{};  ///< An invariant that the reference itself does not keep.
};

/// What examine() asks of something with these abilities.
Questions questions_about(const Game& game, const Abilities& abilities, const Rigour& rigour);

/// It leaves behind what `position` may forget to reset: moved captains, a capture, a check, the turn and the
/// end. Every kind of request has a place in it.
Game untidy_game();

/// What a saved game is asked: its commands alone, then with every question, and then after an untidy game.
Questions questions_about_saved(const Game& game, const Abilities& abilities);

/// The least that lets a game fail on a request like this one.
Script questions_like(Request request, const Game& game);

}  // namespace duckchess
