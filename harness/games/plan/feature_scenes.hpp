// From a rule feature to a scene that shows it.
#pragma once

#include <optional>

#include "games/coverage/features.hpp"
#include "games/rules/rng.hpp"
#include "scene.hpp"

namespace duckchess {

/// One of the scenes that are likely to show the feature, at random, but often one that uses the captains
/// where they stand. A draw may fail, and some features, such as a game's length, have no scene.
std::optional<Scene> scene_for(FeatureId feature, const Board& board, Rng& rng);

}  // namespace duckchess
