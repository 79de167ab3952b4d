// Decides which piece goes to each placement of a scene.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "games/rules/rng.hpp"
#include "scene.hpp"

namespace duckchess {

struct Assignment {
  std::vector<Square> pieces;  ///< Where each placement's piece stands now.
  std::array<int, 2> moves{};  ///< How many each side must make, if nothing gets in the way.
  int commands = 0;            ///< How long the whole scene then takes, with its own commands.
};

/// Picks the pieces that share the work most evenly between the sides, or with `rng` nearly so.
/// Fails if no piece can reach some placement.
std::optional<Assignment> assign_pieces(const Board& board, const Scene& scene, Rng* rng = nullptr);

}  // namespace duckchess
