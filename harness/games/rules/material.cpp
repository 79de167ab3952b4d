#include "material.hpp"

#include <algorithm>

#include "board.hpp"

namespace duckchess {
namespace {

using Stock = std::array<int, Piece::codes>;

Stock usual_stock() {
  Stock stock{};
  for (const Piece piece : start_of({}).board) ++stock[piece.code()];
  return stock;
}

}  // namespace

bool allows(Material material, const Position& position) { return fitted_to(material, position) == position; }

Position fitted_to(Material material, Position position, SquareSet first) {
  if (material == Material::any) return position;
  static const Stock usual = usual_stock();
  Stock left = usual;
  const SquareSet occupied = Board(position).occupied();
  std::vector<Square> surplus;
  for (const SquareSet squares : {occupied & first, occupied - first}) {
    for (const Square square : squares) {
      if (left[position[square].code()]-- <= 0) surplus.push_back(square);
    }
  }
  for (const Square square : surplus) {
    const Side side = position[square].side();
    const auto spare = std::find_if(all_kinds.begin() + 1, all_kinds.end(),  // A lost captain stays lost.
                                    [&](Kind kind) { return left[Piece(side, kind).code()] > 0; });
    position[square] = spare != all_kinds.end() ? Piece(side, *spare) : Piece{};
    --left[position[square].code()];
  }
  return position;
}

Kinds kinds_in(const Position& position) {
  Kinds kinds;
  for (const Piece piece : position.board) {
    if (piece) kinds.set(index(piece.kind()));
  }
  return kinds;
}

Position without(Kinds kinds, Position position) {
  for (Piece& piece : position.board) {
    if (piece && kinds.test(index(piece.kind()))) piece = {};
  }
  return position;
}

std::vector<Position> with_each_content(Position position, Square square) {
  position[square] = {};
  std::vector<Position> all{position};
  for (const Side side : all_sides) {
    for (const Kind kind : all_kinds) all.emplace_back(position)[square] = {side, kind};
  }
  return all;
}

}  // namespace duckchess
