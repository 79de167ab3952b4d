#include "threat_scenes.hpp"

#include <algorithm>
#include <bit>

namespace duckchess {
namespace {

/// The attacker is its first placement. Each bit of `blocked` stands for a leg.
Scene threat_along(const Route& route, Piece attacker, unsigned blocked) {
  Scene scene{.calm = true};
  scene.put(route.from, attacker);
  scene.put(route.to, {opponent(attacker.side()), Kind::captain});
  for (const Leg& leg : geometry().legs(route)) {
    if (blocked % 2 == 1) {
      scene.put(leg.square, {});
    } else {
      scene.keep_empty(leg.square);
    }
    blocked /= 2;
  }
  return scene;
}

}  // namespace

std::vector<Scene> threats_near_home(Piece attacker, int blockers) {
  const Square home = Board::of({}).captain(opponent(attacker.side()));
  std::vector<Scene> scenes;
  for (const Route& route : geometry().routes()) {
    const int steps_from_home = std::abs(route.to.x - home.x) + std::abs(route.to.y - home.y);
    if (route.kind != attacker.kind() || steps_from_home > 1) continue;
    for (unsigned blocked = 0; blocked < 1U << route.legs.size(); ++blocked) {
      if (std::popcount(blocked) == blockers) scenes.push_back(threat_along(route, attacker, blocked));
    }
  }
  return scenes;
}

std::vector<Scene> threats_together(std::span<const Scene> firsts, std::span<const Scene> seconds) {
  std::vector<Scene> scenes;
  for (const Scene& first : firsts) {
    for (const Scene& second : seconds) {
      Scene both = first;
      const auto fits = [&](const Placement& each) { return both.put(each.square, each.piece); };
      if (first.filled_squares().contains(second.placements.front().square)) continue;
      if (std::ranges::all_of(second.placements, fits) && both.keep_empty(second.empty))
        scenes.push_back(std::move(both));
    }
  }
  return scenes;
}

}  // namespace duckchess
