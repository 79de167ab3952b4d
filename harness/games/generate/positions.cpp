#include "positions.hpp"

#include <algorithm>
#include <utility>

#include "games/rules/board.hpp"
#include "games/rules/symmetry.hpp"

namespace duckchess {
namespace {

Position scattered_position(Rng& rng) {
  Position position{.to_move = rng.pick(all_sides)};
  auto squares = all_squares;
  rng.shuffle(squares);
  const int count = rng.chance(15) ? rng.between(2, square_count) : rng.between(2, 36);
  for (int i = 2; i < count; ++i)
    position[squares[i]] = Piece{rng.pick(all_sides), all_kinds[rng.between(1, 6)]};
  const Side survivor = rng.pick(all_sides);
  position[squares[0]] = {survivor, Kind::captain};
  if (!rng.chance(3)) position[squares[1]] = {opponent(survivor), Kind::captain};
  return position;
}

Position bare_captains(Rng& rng) {
  Position position{.to_move = rng.pick(all_sides)};
  auto squares = all_squares;
  rng.shuffle(squares);
  for (const Side side : all_sides) position[squares[index(side)]] = {side, Kind::captain};
  return position;
}

/// Climbs towards the most moves for one side, which may be the side to reply.
Position mobile_position(Rng& rng) {
  constexpr std::array far_reaching{Kind::car, Kind::car, Kind::soldier, Kind::horse, Kind::duck};
  Position position = bare_captains(rng);
  std::size_t most = 0;
  if (rng.chance(
          25)) {  // No climb from nothing finds as many as soldiers on every other column, with cars between.
    for (const Square square : all_squares) {
      const int from_end = std::min<int>(square.x, rows - 1 - square.x);
      const bool soldier = square.y % 2 == 1 && from_end != 1;
      const bool car = square.y % 2 == 0 && from_end == (square.y % (columns - 1) == 0 ? 1 : 0);
      if (!position[square] && (soldier || car))
        position[square] = {position.to_move, car ? Kind::car : Kind::soldier};
    }
    most = Board(position).move_count();
  }
  for (int steps = rng.between(15, 250); steps > 0; --steps) {
    const Square square = rng.pick(all_squares);
    if (position[square].is(Kind::captain)) continue;
    const Piece was = std::exchange(position[square], Piece(position.to_move, rng.pick(far_reaching)));
    const std::size_t moves = Board(position).move_count();
    if (moves < most) position[square] = was;
    most = std::max(most, moves);
  }
  position.to_move = rng.pick(all_sides);
  return position;
}

/// The same climb with the usual pieces, which can only change places.
Position mobile_usual_position(Rng& rng) {
  Position position = start_of({});
  position.to_move = rng.pick(all_sides);
  const Board start(position);
  for (const Square square : start.pieces(opponent(position.to_move)) - start.captains()) {
    if (rng.chance(70)) position[square] = {};
  }
  std::size_t most = 0;
  for (int steps = rng.between(15, 400); steps > 0; --steps) {
    Position next = position;
    const Square from = rng.pick(Board(position).occupied());
    std::swap(next[from], next[rng.pick(all_squares)]);
    const std::size_t moves = Board(next).move_count();
    if (moves >= most) position = next;
    most = std::max(most, moves);
  }
  position.to_move = rng.pick(all_sides);
  return position;
}

/// Many pieces are aimed at each captain. They may block each other, or else they all attack.
Position besieged_position(Rng& rng) {
  Position position = bare_captains(rng);
  const Board bare(position);
  const bool all_attack = rng.chance(50);
  for (int pieces = rng.between(4, 70); pieces > 0; --pieces) {
    const Side victim = rng.chance(75) ? Side::red : Side::blue;
    const Kind kind = all_kinds[rng.between(1, 6)];
    const Square from = rng.pick(geometry().routes(kind, bare.captain(victim))).to;  // Reach is symmetric.
    if (position[from]) continue;
    const auto attackers = [&] {
      return Board(position).attackers(opponent(victim), bare.captain(victim)).size();
    };
    const auto before = attackers();
    position[from] = {opponent(victim), kind};
    if (all_attack && attackers() <= before) position[from] = {};
  }
  return rng.chance(50) ? position : Symmetry{.flip = true}(position);
}

/// Pieces are aimed at the captains, each through a piece on one of its legs, so that a move discovers a
/// check or two. Some have nothing in the way, and so a captain may take or be taken.
Position ambush_position(Rng& rng) {
  constexpr std::array with_legs{Kind::elephant, Kind::horse, Kind::car, Kind::duck, Kind::duck};
  Position position = bare_captains(rng);
  const Board bare(position);
  const auto put = [&](Square square, Piece piece) {
    position[square] = position[square] ? position[square] : piece;
  };
  const auto any_kind = [&] { return all_kinds[rng.between(1, 6)]; };
  for (int left = rng.between(1, 5); left > 0; --left) {
    const Side side = rng.chance(70) ? position.to_move : opponent(position.to_move);
    const Kind kind = rng.chance(85) ? rng.pick(with_legs) : any_kind();
    const Square captain = bare.captain(opponent(side));
    const Route& route = *geometry().route(kind, rng.pick(geometry().routes(kind, captain)).to, captain);
    put(route.from, {side, kind});
    for (int blockers = rng.chance(20) ? rng.between(0, 2) : 1; blockers > 0 && !route.legs.empty();
         --blockers) {
      const Piece blocker{rng.chance(75) ? position.to_move : opponent(position.to_move), any_kind()};
      const Square leg = rng.pick(route.legs);
      const Square own = Board(position).captain(blocker.side());
      if (rng.chance(10) && own != captain) {
        std::swap(position[own], position[leg]);
      } else {
        put(leg, blocker);
      }
    }
  }
  for (int left = rng.below(8); left > 0; --left) {
    const Piece bystander{rng.pick(all_sides), any_kind()};
    put(rng.pick(all_squares), bystander);
  }
  return position;
}

}  // namespace

Position sparse_position(Rng& rng, Material material) {
  constexpr int most_others = 6;
  Position position = bare_captains(rng);
  for (int left = rng.between(1, most_others); left > 0; --left) {
    const Square square = rng.pick(all_squares);
    if (!position[square]) position[square] = Piece{rng.pick(all_sides), all_kinds[rng.between(1, 6)]};
  }
  return fitted_to(material, position);
}

Position contested_position(Rng& rng, Material material) {
  constexpr int most_attackers = 40;
  Position position = bare_captains(rng);
  Square target = rng.pick(all_squares);
  while (position[target]) target = rng.pick(all_squares);
  position[target] = {opponent(position.to_move), all_kinds[rng.between(1, 6)]};
  for (int left = rng.between(2, most_attackers); left > 0; --left) {
    const Piece attacker{rng.pick(all_sides), all_kinds[rng.between(1, 6)]};
    const Square from = rng.pick(geometry().routes(attacker.kind(), target)).to;  // Reach is symmetric.
    if (!position[from]) position[from] = attacker;
  }
  return fitted_to(material, position, target);
}

Position generate_position(Rng& rng, Material material) {
  constexpr int extreme_percent = 16;
  constexpr int ambush_percent = 20;
  if (rng.chance(ambush_percent)) return fitted_to(material, ambush_position(rng));
  if (!rng.chance(extreme_percent)) return fitted_to(material, scattered_position(rng));
  if (!rng.chance(50)) return fitted_to(material, besieged_position(rng));
  return material == Material::any ? mobile_position(rng) : mobile_usual_position(rng);
}

}  // namespace duckchess
