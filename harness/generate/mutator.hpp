#pragma once

#include "coverage/coverage.hpp"
#include "encoding.hpp"
#include "plan/rng.hpp"
#include "rules/material.hpp"

namespace duckchess {

struct Wishes {
  Material material = Material::any;
  const Coverage* coverage = nullptr;  ///< If set, a game may head for features that this lacks.
};

/// A game that owes nothing to any other.
Game fresh_game(Rng& rng, Opening opening, const Wishes& wishes);

/// A game like this one that is still mostly valid. It has a start position if and only if the original has.
Game mutate(Game game, Rng& rng, const Wishes& wishes);

}  // namespace duckchess
