// Decides which piece plays which role in a scene.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "rng.hpp"
#include "scene.hpp"

namespace duckchess {

struct Casting {
  std::vector<Square> actors;  ///< Where each role's piece stands now.
  std::array<int, 2> moves{};  ///< How many each side must make, if nothing gets in the way.
  int commands = 0;            ///< How long the whole scene then takes, cues and all.
};

/// Picks the pieces that share the work most evenly between the sides, or with `rng` nearly so.
/// Fails if no piece can reach some role.
std::optional<Casting> cast(const Board& board, const Scene& scene, Rng* rng = nullptr);

}  // namespace duckchess
