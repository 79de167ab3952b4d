// The rules as table look-ups. Squares are flat indices here.
//
// Three look-ups and two tests of a piece's code give every objection to a command, and it is valid when
// there is none. The engine remembers which squares it looked at for check, and looks again only when a move
// touches one of them or aims another piece at a captain.
#pragma once

#include <utility>

#include "tables.hpp"

namespace duckchess::engine {

DUCKCHESS_INLINE Bitboard occupied(const State& state) { return state.us | state.them; }

/// The squares that a piece reaches, whoever stands on them.
DUCKCHESS_INLINE Bitboard reached(int from, int kind_slot, Bitboard occupancy) {
  Bitboard targets = tables.reach[from][kind_slot];
  for (Bitboard blockers = tables.hurdles[from][kind_slot] & occupancy; blockers != 0;) {
    targets &= ~tables.behind[from][pop(blockers)];
  }
  return targets;
}

/// Where a piece of the side to move may go.
DUCKCHESS_INLINE Bitboard targets(const State& state, int from) {
  return reached(from, slot(state.position.board[from]), occupied(state)) & ~state.us;
}

/// The pieces that may move.
DUCKCHESS_INLINE Bitboard movers(const State& state) { return state.over ? 0 : state.us; }

/// Makes a valid move. Taking "nothing" off its empty sets is harmless, and saves a branch.
DUCKCHESS_INLINE void make(State& state, int from, int to) {
  const Piece moved = state.position.board[from];
  const Piece captured = state.position.board[to];
  const int side = index(state.position.to_move);
  const Bitboard both = tables.only[from] | tables.only[to];
  state.pieces[moved.code()] ^= both;
  state.pieces[captured.code()] &= ~tables.only[to];
  state.us = std::exchange(state.them, state.us ^ both) & ~tables.only[to];
  state.position.board[to] = moved;
  state.position.board[from] = {};
  state.position.to_move = opponent(state.position.to_move);
  state.captains[side] = moved.is(Kind::captain) ? static_cast<std::uint8_t>(to) : state.captains[side];
  state.over = captured.is(Kind::captain);
}

/// Looks outwards from each captain for enemies that could reach it, and then at their legs.
DUCKCHESS_INLINE Verdict look_for_check(const State& state) {
  const int red = state.captains[index(Side::red)];
  const int blue = state.captains[index(Side::blue)];
  Bitboard at_red = 0;
  Bitboard at_blue = 0;
  for (int kind = 1; kind < slots; ++kind) {
    at_red |= tables.reach[red][kind] & state.pieces[slots + kind];
    at_blue |= tables.reach[blue][kind] & state.pieces[kind];
  }
  Verdict verdict{.rests_on = at_red | at_blue | tables.only[red] | tables.only[blue]};
  // One loop serves both sides, so that there is only one exit to mispredict.
  for (Bitboard aimed = at_red | at_blue; aimed != 0;) {
    const int from = pop(aimed);
    const int captain = (at_red & tables.only[from]) != 0 ? red : blue;
    const Bitboard legs = tables.legs[from][captain];
    verdict.rests_on |= legs;
    verdict.check |= (legs & occupied(state)) == 0;
  }
  return verdict;
}

/// It fills in the answer where that is to stay, which is a twentieth quicker than to return it.
DUCKCHESS_INLINE void play(State& state, Command command, Answer& answer) {
  answer = {};
  if (state.over || !command.on_board()) return;
  const int from = command.from.index();
  const int to = command.to.index();
  const Piece moved = state.position.board[from];
  const Piece captured = state.position.board[to];

  // Every objection is gathered into one set, so that validity costs a single unpredictable branch.
  const PieceSet own = pieces_of(state.position.to_move);
  const Bitboard out_of_reach = tables.only[to] & ~tables.reach[from][slot(moved)];
  const Bitboard blockers = tables.legs[from][to] & occupied(state);
  const Bitboard objections = out_of_reach | blockers | !holds(own, moved) | holds(own, captured);
  if (objections != 0) return;

  make(state, from, to);
  answer = {.moved = moved, .captured = captured, .over = state.over};
  if (state.over) return;

  // Most moves neither aim a piece at the captain nor touch a square that the last verdict rests on.
  const Bitboard aims =
      tables.only[to] & tables.reach[state.captains[index(state.position.to_move)]][slot(moved)];
  if ((aims | ((tables.only[from] | tables.only[to]) & state.verdict.rests_on)) != 0)
    state.verdict = look_for_check(state);
  answer.check = state.verdict.check;
}

DUCKCHESS_INLINE void answer_all(State& state, std::span<const Command> commands, std::span<Answer> answers) {
  for (std::size_t i = 0; i < commands.size(); ++i) play(state, commands[i], answers[i]);
}

}  // namespace duckchess::engine
