#include "tables.hpp"

namespace duckchess::engine {
namespace {

// Every move is a walk of single steps round the compass, and its legs are the squares that it crosses.
// A horse goes straight and then veers once; a duck goes straight, veers, and keeps on.

struct Direction {
  int x;
  int y;
};

/// Clockwise. Even points are straight, and odd points diagonal.
constexpr std::array<Direction, 8> compass{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

struct Gait {
  Kind kind;
  int diagonal;  ///< Whether the first step is diagonal (1) or straight (0).
  int veer;      ///< How far round the compass every later step is from the first.
  int shortest;  ///< The numbers of steps after which the piece may stop.
  int longest;
};

constexpr std::array<Gait, 10> gaits{{
    {Kind::captain, 0, 0, 1, 1},
    {Kind::guard, 1, 0, 1, 1},
    {Kind::soldier, 0, 0, 1, 1},
    {Kind::soldier, 1, 0, 1, 1},
    {Kind::elephant, 1, 0, 2, 2},
    {Kind::horse, 0, 1, 2, 2},
    {Kind::horse, 0, 7, 2, 2},
    {Kind::duck, 0, 1, 3, 3},
    {Kind::duck, 0, 7, 3, 3},
    {Kind::car, 0, 0, 1, 9},
}};

consteval void walk(Tables& made, const Gait& gait, int from, int point) {
  Square here = Square::from_index(from);
  Bitboard crossed = 0;
  for (int step = 1; step <= gait.longest; ++step) {
    const Direction direction = compass[step == 1 ? point : (point + gait.veer) % 8];
    here = {here.x + direction.x, here.y + direction.y};
    if (!here.on_board()) return;
    const int to = here.index();
    if (step >= gait.shortest) {
      made.reach[from][slot(gait.kind)] |= bit(to);
      made.hurdles[from][slot(gait.kind)] |= crossed;
      made.legs[from][to] = crossed;
      for (Bitboard legs = crossed; legs != 0;) made.behind[from][pop(legs)] |= bit(to);
    }
    crossed |= bit(to);
  }
}

consteval Tables make_tables() {
  Tables made;
  for (int from = 0; from < square_count; ++from) {
    made.only[from] = bit(from);
    for (const Gait& gait : gaits) {
      for (int point = gait.diagonal; point < 8; point += 2) walk(made, gait, from, point);
    }
  }
  return made;
}

}  // namespace

constinit const Tables tables = make_tables();

}  // namespace duckchess::engine
