// Plans games whose answers could refute some edits to the rule book.
#pragma once

#include "diagnose/edited_rules.hpp"
#include "games/rules/rng.hpp"

namespace duckchess {

/// A wrong answer, and the piece that is thought to be behind it.
struct Sample {
  Ply ply;
  Question question;
};

/// Sets samples up afresh, between ordinary moves: as they were, where a wrong answer should come again, and
/// elsewhere, turned round, or with a piece more, fewer or different, where perhaps it should not. With no
/// lists, it is ordinary play on the board that the program is thought to have.
Game plan_experiment(const Edits& edits, std::span<const std::vector<Sample>> samples, Rng& rng);

}  // namespace duckchess
