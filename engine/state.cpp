#include "state.hpp"

#include "rules.hpp"

namespace duckchess::engine {

State derive(const Position& position) {
  State state{.position = position};
  int captains = 0;
  for (int square = 0; square < square_count; ++square) {
    const Piece piece = position.board[square];
    if (!piece) continue;
    state.pieces[piece.code()] |= tables.only[square];
    (piece.is(position.to_move) ? state.us : state.them) |= tables.only[square];
    if (piece.is(Kind::captain)) {
      state.captains[index(piece.side())] = static_cast<std::uint8_t>(square);
      ++captains;
    }
  }
  state.over = captains < 2;
  state.verdict = look_for_check(state);
  return state;
}

bool consistent(const State& state) {
  const State fresh = derive(state.position);
  return state.pieces == fresh.pieces && state.us == fresh.us && state.them == fresh.them &&
         state.over == fresh.over &&
         (state.over || (state.captains == fresh.captains && state.verdict == fresh.verdict));
}

}  // namespace duckchess::engine
