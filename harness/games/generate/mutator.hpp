#pragma once

#include "encoding.hpp"
#include "games/coverage/coverage.hpp"
#include "games/rules/material.hpp"
#include "games/rules/rng.hpp"

namespace duckchess {

struct GameConstraints {
  Material material = Material::any;
  const Coverage* coverage = nullptr;  ///< If set, a game may head for features that this lacks.
};

/// A game that owes nothing to any other.
Game fresh_game(Rng& rng, Opening opening, const GameConstraints& constraints);

/// What a fuzzer tries next: a fresh game, or one like the game in these bytes that is still mostly valid.
Game next_game(std::string_view bytes, Opening opening, Rng& rng, const GameConstraints& constraints);

/// A game like this one. It has a start position if and only if the original has.
Game mutate(Game game, Rng& rng, const GameConstraints& constraints);

}  // namespace duckchess
