// The claim, as C++ that the prover executes. docs/verification.md shows how the lemmas join.
//
// A state stands for a position in play if it is derive() of it, and for a finished one if it holds it and is
// over. The lemmas use & and | where they can, because && and || are branches, which make more work.
#include "inputs.hpp"

namespace duckchess::proof {
namespace {

using engine::Bitboard;
using engine::derive;
using engine::State;

std::uint8_t captains(const Position& position, Side side) {
  return static_cast<std::uint8_t>(position.count({side, Kind::captain}));
}

bool is_in_play(const Position& position) {
  return (captains(position, Side::red) == 1) & (captains(position, Side::blue) == 1);
}

bool holds_only_pieces(const Position& position) {
  bool holds = index(position.to_move) < 2;
  for (const Piece piece : position.board) holds &= (piece.code() < Piece::codes) & (piece.code() != 8);
  return holds;
}

State state_in_play(const Position& position) {
  require_equal("red has a captain", captains(position, Side::red), std::uint8_t{1});
  require_equal("blue has a captain", captains(position, Side::blue), std::uint8_t{1});
  const State state = derive(position);
  require_equal("a game in play is not over", state.over, false);
  return state;
}

void require_refused(State state, const Position& position, Command command) {
  const State before = state;
  Reference reference(position);
  require_equal("the engine refuses", play(state, command), Answer{});
  require_equal("the reference refuses", reference.play(command), Answer{});
  require("the engine's state stays", state == before);
  require_equal("the reference stays", reference, Reference(position));
}

}  // namespace

/// A new engine's state stands for its position.
extern "C" void lemma_start() {
  const Position position = AnyPosition(true).position;
  show(Example{{}, position});
  const State state = derive(position);
  require_equal("the state holds the position", state.position, position);
  require_equal("the reference holds it too", Reference(position).position(), position);
  require("the state is over if a captain is missing", state.over != is_in_play(position));
}

/// Nothing changes after a command off the board.
extern "C" void lemma_off_the_board() {
  const Position position = AnyPosition().position;
  const auto command = any_value<Command>();
  show(Example{command, position});
  assume(!command.on_board());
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

/// The sets that Engine::moves() lists hold just the valid commands. The claim does not need this.
extern "C" void lemma_targets() {
  const Position position = AnyPosition().position;
  const AnyCommand any;
  show(Example{any.command, position});
  const State state = state_in_play(position);
  const bool is_listed = (engine::movers(state) & engine::bit(any.from)) != 0 &&
                         (engine::targets(state, any.from) & engine::bit(any.to)) != 0;
  require("just the valid commands are listed", is_listed == Reference(position).allows(any.command),
          any.each());
}

/// In play, a command on the board gets the same answer from both, but for its check, and leaves them in the
/// same position.
extern "C" void lemma_answer() {
  const Position position = AnyPosition().position;
  const AnyCommand any;
  show(Example{any.command, position});
  State state = state_in_play(position);
  const Answer answer = play(state, any.command);
  Reference reference(position);
  const Answer right = reference.play(any.command);
  const Position after = reference.position();
  const bool goes_on = right.valid() & !right.over;
  const bool is_check = goes_on && reference.is_check();

  static_assert(sizeof(Answer) == 4, "each member of an answer needs a claim");
  require("the same commands are valid", answer.valid() == right.valid(), any.each());
  require("the same pieces are named", (answer.moved == right.moved) & (answer.captured == right.captured));
  require_equal("the positions agree", state.position, after);
  require("the board holds only pieces", holds_only_pieces(after));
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
  const State fresh = derive(state.position);
  require_equal("the pieces' sets are kept up", state.pieces, fresh.pieces);
  require_equal("the mover's set is kept up", state.us, fresh.us);
  require_equal("the other side's set is kept up", state.them, fresh.them);
  require_equal("the end is kept up", state.over, fresh.over);
  assume(!state.over);
  require_equal("the captains' squares are kept up", state.captains, fresh.captains);

  // The engine works its verdict out anew, or keeps it. A mark beyond the board tells which.
  constexpr Bitboard mark = Bitboard{1} << 127;
  State marked = derive(any.position);
  marked.verdict.rests_on |= mark;
  play(marked, command);
  const bool keeps = (marked.verdict.rests_on & mark) != 0;
  require("a new verdict is right", keeps | (state == fresh));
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
