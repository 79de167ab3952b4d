// Scenes in which pieces are aimed at a captain that has hardly left its home. They are the soonest reached.
#pragma once

#include "scene.hpp"

namespace duckchess {

/// In every direction and from every distance, with so many pieces in the way.
std::vector<Scene> threats_near_home(Piece attacker, int blockers);

/// Each of the first with each of the second that has another attacker, and does not contradict it.
std::vector<Scene> threats_together(std::span<const Scene> firsts, std::span<const Scene> seconds);

}  // namespace duckchess
