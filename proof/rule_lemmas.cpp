// That one command gives the same in the engine's state as in the reference, as C++ that the prover executes.
// class_lemmas.cpp carries that up to the members of Engine. Each lemma holds for any position, with any
// number of pieces.
//
// A position is in play if it has both captains, and finished if it has one. A state stands for a position in
// play if it is derive() of it, and for a finished one if it holds it and is over.
//
// The lemmas join by an induction on the commands, which the two about the start begin. Suppose that the
// state stands for the reference's position. If that is finished, or the command leaves the board, `finished`
// and `off_the_board` show that the answers agree and nothing changes. Otherwise `answer` gives equal
// positions, and equal answers but for their checks. Then `answer` with `state` shows that the new state
// stands for the new position. The two checks are then the two sides of `check`, so the whole answers agree.
//
// The lemmas use & and | where they can, because && and || are branches, which make more work.
#include "inputs.hpp"

namespace duckchess::proof {
namespace {

using engine::Bitboard;
using engine::derive;
using engine::State;

Answer play_on_every_path(State& state, Command command) {
  const State before = state;
  const Answer answer = play(state, command);
  for (const Engine::Path path : engine::all_paths().subspan(1)) {
    State other = before;
    require_equal("every path gives the same answer", play(other, command, path), answer);
    require("every path leaves the same state", other == state);
  }
  return answer;
}

void require_refused(State state, const Position& position, Command command) {
  const State before = state;
  Reference reference(position);
  require_equal("the engine refuses", play_on_every_path(state, command), Answer{});
  require_equal("the reference refuses", reference.play(command), Answer{});
  require("the engine's state stays", state == before);
  require_equal("the reference stays", reference, Reference(position));
}

}  // namespace

/// Nothing changes after a command off the board.
extern "C" void lemma_off_the_board() {
  const Position position = AnyPosition().position;
  const auto command = any_value<Command>();
  show(Example{command, position});
  assume(!is_any_command(command));
  require_refused(state_in_play(position), position, command);
}

/// Nor after any command in a finished game, whatever else the state holds.
extern "C" void lemma_finished() {
  const Position position = AnyPosition(true).position;
  const auto command = any_value<Command>();
  assume(!is_in_play(position));
  auto state = any_value<State>();
  state.position = position;
  state.over = true;
  show(Example{command, position}, state == derive(position));
  require_refused(state, position, command);
}

/// In play, a command on the board gets the same answer from both, but for its check, and leaves them in the
/// same position.
extern "C" void lemma_answer() {
  const Position position = AnyPosition().position;
  const AnyCommand any;
  show(Example{any.command, position});
  State state = state_in_play(position);
  const Answer answer = play_on_every_path(state, any.command);
  Reference reference(position);
  const Answer right = reference.play(any.command);
  const Position after = reference.position();
  const bool goes_on = right.valid() & !right.over;
  // lemma_check calls it in every position in play, which this is if the game goes on.
  const bool is_check = known_to_be_safe([&] { return goes_on && reference.is_check(); });

  static_assert(sizeof(Answer) == 4, "each member of an answer needs a claim");
  require("the same commands are valid", answer.valid() == right.valid(), any.each());
  require("the reference plays what it allows", right.valid() == Reference(position).allows(any.command));
  require("the same pieces are named", (answer.moved == right.moved) & (answer.captured == right.captured));
  require_equal("the positions agree", state.position, after);
  require("the board holds only pieces", holds_only_pieces(after));
  for (const Side side : all_sides) {
    const bool is_taken = byte_of(right.captured) == byte_of(Piece(side, Kind::captain));
    require("each side has one captain until that is taken", captains(after, side) == (is_taken ? 0 : 1),
            {any.from});
  }
  require("the game goes on until a captain is taken", is_in_play(after) != right.over);
  require("both see the end", (state.over == right.over) & (answer.over == right.over));
  require_equal("the reference holds only its position", reference, Reference(after));
  require("the engine's check is its state's", answer.check == (goes_on & state.verdict.check));
  require("the reference's check is is_check()", right.check == is_check);
}

/// If the game goes on, the engine's new state is derive() of its new position.
extern "C" void lemma_state() {
  const AnyPosition any;
  const Command command = AnyCommand().command;
  show(Example{command, any.position});
  const State before = state_in_play(any.position);
  require_equal("the captains are found", before.captains, {any.red, any.blue});
  State state = derive(any.position);
  play(state, command);

  // Marks beyond the board tell whether the engine moves, and whether it keeps its verdict or works it out
  // anew.
  constexpr Bitboard mark = Bitboard{1} << 127;
  State marked = derive(any.position);
  marked.us |= mark;
  marked.verdict.rests_on |= mark;
  play(marked, command);
  const bool moves = (marked.them & mark) != 0;
  const bool keeps = (marked.verdict.rests_on & mark) != 0;
  require("a command that is refused changes nothing", moves | (state == before));
  assume(moves);
  const Side side = any.position.to_move;
  require("a move is from the mover's piece, to another square",
          any.position[command.from].is(side) & !any.position[command.to].is(side));
  require_equal("nothing more matters of why it is valid", moves, true);

  const State fresh = derive(state.position);
  require_equal("the pieces' sets are kept up", state.pieces, fresh.pieces);
  require_equal("the mover's set is kept up", state.us, fresh.us);
  require_equal("the other side's set is kept up", state.them, fresh.them);
  require_equal("the end is kept up", state.over, fresh.over);
  assume(!state.over);
  require_equal("the captains' squares are kept up", state.captains, fresh.captains);

  require("a new verdict is right", keeps | (state == fresh));
  if (!can_hold(keeps)) return;  // An engine may look for check after every move.
  assume(keeps);
  require_equal("a verdict is kept only if the captains stay", fresh.captains, before.captains);
  compare_branches();
  require_equal("a kept verdict rests on the right squares", state.verdict.rests_on, fresh.verdict.rests_on);
  require_equal("a kept verdict is right", state.verdict.check, fresh.verdict.check);
  require("the whole state is kept up", state == fresh);
}

/// The check in derive() is the reference's is_check().
extern "C" void lemma_check() {
  const AnyPosition any;
  // Only an answer shows a check, so a counterexample is a move that leads to the position.
  const Command command = AnyCommand().command;
  Position earlier = any.position;
  earlier[command.from] = std::exchange(earlier[command.to], {});
  earlier.to_move = opponent(earlier.to_move);
  Reference then(any.position);
  then.position_ = earlier;
  show(Example{command, earlier}, !any.position[command.from] & then.allows(command));

  const bool check = derive(any.position).verdict.check;
  require("the checks agree", check == Reference(any.position).is_check(), any.each_pair_of_captains());
}

}  // namespace duckchess::proof
