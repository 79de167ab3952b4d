#include "movegen.hpp"

namespace heron {
namespace {

void add_moves(const Position& position, Bitboard movers, Bitboard targets, MoveList& list) {
  while (movers) {
    const Square from = pop_first(movers);
    Bitboard reached = attacks_from(kind_of(position.board()[from]), from, targets, position.pieces());
    while (reached) list.add(make_move(from, pop_first(reached)));
  }
}

void add_evasions(const Position& position, MoveList& list) {
  const Side us = position.side_to_move();
  const Square home = position.captain_of(us);
  const Bitboard enemy_captain = position.pieces(~us, captain);

  Bitboard refuges = enemy_captain;
  for (Bitboard steps = reach(captain, home) & ~position.pieces(us); steps;) {
    const Square step = pop_first(steps);
    if (!position.attackers(~us, step, position.pieces() ^ bit(home))) refuges |= bit(step);
  }
  add_moves(position, bit(home), refuges, list);

  // Unlike in chess, one move can block two checks: horses, elephants and ducks may share a leg.
  Bitboard remedies = whole_board;
  for (Bitboard checkers = position.checkers(us); checkers;) {
    const Square checker = pop_first(checkers);
    remedies &= bit(checker) | legs(checker, home);
  }
  add_moves(position, position.pieces(us) ^ bit(home), remedies | enemy_captain, list);
}

}  // namespace

MoveList generate(const Position& position, Stage stage) {
  MoveList list;
  if (position.over()) return list;
  if (stage == Stage::evasions) {
    add_evasions(position, list);
    return list;
  }
  const Side mover = position.side_to_move();
  Bitboard targets = 0;
  if (stage != Stage::quiets) targets |= position.pieces(~mover);
  if (stage != Stage::captures) targets |= whole_board & ~position.pieces();
  add_moves(position, position.pieces(mover), targets, list);
  return list;
}

}  // namespace heron
