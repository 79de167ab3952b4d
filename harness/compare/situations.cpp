#include "situations.hpp"

#include <algorithm>
#include <vector>

#include "games/rules/geometry.hpp"

namespace duckchess {
namespace {

/// Whether the squares that do not matter are empty or full. What fills them also serves as the blockers.
struct Backdrop {
  bool full;
  Side side;
};

/// A position under construction, which knows the squares that are spoken for.
class Setting {
 public:
  Setting(Piece piece, Square from, SquareSet reserved) : taken_(reserved) {
    position.to_move = piece.side();
    put(from, piece);
  }

  void put(Square square, Piece piece) {
    position[square] = piece;
    taken_ |= square;
    if (piece.is(Kind::captain)) captains_[index(piece.side())] = square;
  }

  /// Stands each missing captain where it neither matters nor meets the other.
  void add_captains() {
    for (const Side side : all_sides) {
      if (captains_[index(side)].empty())
        put(*std::ranges::find_if(all_squares, [&](Square square) { return spare(square); }),
            {side, Kind::captain});
    }
  }

  /// Adds a soldier with a free step that gives no check, and returns that step.
  Command add_bystander(Side side) {
    const auto idle = [&](const Route& route) {
      return route.kind == Kind::soldier && spare(route.from) && spare(route.to);
    };
    const Route& step = *std::find_if(geometry().routes().rbegin(), geometry().routes().rend(), idle);
    put(step.from, {side, Kind::soldier});
    put(step.to, {});
    position.to_move = side;
    return step.command();
  }

  void fill(Backdrop backdrop) {
    if (!backdrop.full) return;
    for (const Square square : all_squares) {
      if (!taken_.contains(square)) position[square] = harmless(backdrop.side, square);
    }
  }

  /// Calls `trial` under every occupancy of the squares.
  bool vary(SquareSet squares, Side blockers, std::span<const Command> commands, const Comparison& trial) {
    for (unsigned mask = 0; mask < 1U << squares.size(); ++mask) {
      unsigned bits = mask;
      for (const Square square : squares) {
        position[square] = (bits & 1) != 0 ? harmless(blockers, square) : Piece{};
        bits >>= 1;
      }
      if (!trial(position, commands)) return false;
    }
    return true;
  }

  Position position;

 private:
  bool spare(Square square) const {
    for (const Square captain : captains_[0] | captains_[1]) {
      if (geometry().distance(Kind::soldier, square, captain) <= 1) return false;
    }
    return !taken_.contains(square);
  }

  /// A piece that gives no check from this square, and so masks none.
  Piece harmless(Side side, Square square) const {
    const bool checks =
        geometry().route(Kind::guard, square, captains_[index(opponent(side))].first()) != nullptr;
    return {side, checks ? Kind::horse : Kind::guard};
  }

  SquareSet taken_;
  std::array<SquareSet, 2> captains_;
};

SquareSet legs_of(Piece piece, Square from, Square to) {
  const Route* const route = geometry().route(piece.kind(), from, to);
  return route != nullptr ? route->legs : SquareSet{};
}

/// Empty with enemy blockers, and full with the piece's own.
std::array<Backdrop, 2> backdrops(Piece piece) {
  return {{{false, opponent(piece.side())}, {true, piece.side()}}};
}

/// Nothing, and every piece that can stand on a board beside this one.
std::vector<Piece> contents(Piece piece) {
  std::vector<Piece> pieces{Piece{}};
  for (const Side side : all_sides) {
    for (const Kind kind : all_kinds) {
      if (kind != Kind::captain || Piece(side, kind) != piece) pieces.emplace_back(side, kind);
    }
  }
  return pieces;
}

}  // namespace

bool each_command(Piece piece, Square from, const Comparison& trial) {
  for (const Piece content : contents(piece)) {
    for (const Square to : all_squares) {
      if (to == from && content) continue;
      const SquareSet legs = legs_of(piece, from, to);
      const Command command{from, to};
      for (const Backdrop backdrop : backdrops(piece)) {
        Setting setting(piece, from, legs);
        if (to != from) setting.put(to, content);
        setting.add_captains();
        setting.fill(backdrop);
        if (!setting.vary(legs, backdrop.side, {&command, 1}, trial)) return false;
      }
    }
  }
  return true;
}

bool each_surrounding(Piece piece, Square from, const Comparison& trial) {
  struct Group {
    SquareSet squares;
    std::vector<Command> commands;
  };
  std::array<Group, 2> groups;  // A car's column and row. Any other piece has one group.
  for (const Route& route : geometry().routes(piece.kind(), from)) {
    Group& group = groups[piece.is(Kind::car) && route.to.x == from.x ? 1 : 0];
    group.squares |= piece.is(Kind::car) ? route.legs | route.to : route.legs;
    group.commands.push_back(route.command());
  }
  for (const Group& group : groups) {
    if (group.commands.empty()) continue;
    for (const bool full : {false, true}) {
      Setting setting(piece, from, group.squares);
      setting.add_captains();
      setting.fill({full, opponent(piece.side())});
      if (!setting.vary(group.squares, opponent(piece.side()), group.commands, trial)) return false;
    }
  }
  return true;
}

bool each_check(Piece piece, Square from, const Comparison& trial) {
  for (const Square captain : all_squares) {
    if (captain == from) continue;
    const SquareSet legs = legs_of(piece, from, captain);
    for (const Side mover : all_sides) {
      for (const Backdrop backdrop : backdrops(piece)) {
        Setting setting(piece, from, legs);
        setting.put(captain, {opponent(piece.side()), Kind::captain});
        setting.add_captains();
        const Command elsewhere = setting.add_bystander(mover);
        setting.fill(backdrop);
        if (!setting.vary(legs, backdrop.side, {&elsewhere, 1}, trial)) return false;
      }
    }
  }
  return true;
}

}  // namespace duckchess
