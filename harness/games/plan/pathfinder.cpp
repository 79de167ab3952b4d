#include "pathfinder.hpp"

#include <algorithm>
#include <limits>

namespace duckchess {

// A*, guided by the distance on an empty board.
std::vector<const Route*> find_path(const Board& board, Square from, Square to, const Tolls& tolls) {
  const Geometry& all = geometry();
  const Kind kind = board[from].kind();
  const SquareSet others = board.occupied() - from;
  std::array<int, square_count> cost;
  std::array<const Route*, square_count> arrival{};
  cost.fill(std::numeric_limits<int>::max());
  cost[from.index()] = 0;
  const auto promise = [&](Square square) {
    return cost[square.index()] + Tolls::move * all.distance(kind, to, square);
  };

  for (SquareSet frontier = from; !frontier.empty();) {
    Square here = frontier.first();
    for (const Square square : frontier) {
      if (promise(square) < promise(here)) here = square;
    }
    if (here == to) break;
    frontier -= here;
    for (const Route& route : all.routes(kind, here)) {
      int total = cost[here.index()] + Tolls::move + tolls.landing[route.to.index()];
      for (const Square leg : route.legs& others) total += tolls.crossing[leg.index()];
      if (total >= cost[route.to.index()]) continue;
      cost[route.to.index()] = total;
      arrival[route.to.index()] = &route;
      frontier |= route.to;
    }
  }
  std::vector<const Route*> path;
  for (const Route* route = arrival[to.index()]; route != nullptr; route = arrival[route->from.index()])
    path.push_back(route);
  std::ranges::reverse(path);
  return path;
}

}  // namespace duckchess
