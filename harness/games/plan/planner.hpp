// Plans a short game that sets up a scene. Both sides cooperate.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "games/rules/rng.hpp"
#include "scene.hpp"

namespace duckchess {

struct PlanOptions {
  std::size_t most_commands = 60;
  /// Whether a piece may capture on its way.
  bool captures = true;
  /// Picks among moves that serve the plan equally well. By default the choice is random.
  std::function<Command(const Board&, std::span<const Command>)> choose{};
};

/// Valid moves that set up the scene, followed by its commands, with waiting moves where the turn needs them.
/// It is randomised and may fail; another try may succeed, or be shorter.
std::optional<std::vector<Command>> plan(const Board& board, const Scene& scene, Rng& rng,
                                         const PlanOptions& options = {});

/// The moves of these pieces that capture nothing and keep off `avoid`. Where some give no check, only those.
std::vector<Command> idle_moves(const Board& board, SquareSet movers, SquareSet avoid);

/// The squares that decide a command on this board: its source, target and legs.
SquareSet footprint(const Board& board, Command command);

}  // namespace duckchess
