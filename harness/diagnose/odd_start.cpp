#include "diagnose/odd_start.hpp"

namespace duckchess {
namespace {

bool is_of_a_usual_game(const Observation& seen) {
  return !seen.source->game.start && seen.ply.command.on_board();
}

/// The pieces of the start that it never moves, and takes for something else.
SquareSet stuck_at_start(const Evidence& evidence) {
  SquareSet unmoved;  // In this game.
  SquareSet moved;
  SquareSet stuck;
  SquareSet misnamed;
  SquareSet taken_by_its_own;
  bool can_name_a_capture = false;
  for (const Observation& seen : evidence.all()) {
    if (seen.index == 0) unmoved = Board::of({}).occupied();
    if (!is_of_a_usual_game(seen)) continue;
    const auto [from, to] = seen.ply.command;
    const Objections objections = objections_to(seen.ply.move());
    if (objections == 0 && unmoved.contains(from)) (seen.said.valid() ? moved : stuck) |= from;
    const bool is_misnamed = (seen.wrong & bit_of(Field::captured)) != 0;
    if (is_misnamed && unmoved.contains(to)) misnamed |= to;
    if (seen.said.captured && seen.wrong == 0) can_name_a_capture = true;
    if (objections == objection::own_piece && seen.said.valid() && unmoved.contains(to))
      taken_by_its_own |= to;
    if (seen.said.valid()) unmoved -= SquareSet(from) | to;
  }
  // A program that misnames all that is taken shows nothing about one square.
  const SquareSet mistaken = can_name_a_capture ? misnamed | taken_by_its_own : taken_by_its_own;
  return (stuck & mistaken) - moved;
}

/// The squares that are empty at the start, where it names a piece until something has moved there.
SquareSet filled_at_start(const Evidence& evidence) {
  const SquareSet usual = Board::of({}).occupied();
  SquareSet touched;  // In this game.
  SquareSet filled;
  SquareSet refuted;  // Those that it has found empty at first, or filled later.
  for (const Observation& seen : evidence.all()) {
    if (seen.index == 0) touched = usual;
    if (!is_of_a_usual_game(seen) || !seen.said.valid()) continue;
    const auto [from, to] = seen.ply.command;
    const Board& board = seen.ply.before->board;
    SquareSet named;
    if (!board[from]) named |= from;
    if (!board[to] && seen.said.captured) named |= to;
    filled |= named;
    refuted |= named & touched;
    if (!seen.said.captured) refuted |= SquareSet(to) - touched;
    touched |= SquareSet(from) | to;
  }
  return (filled & refuted).empty() && !refuted.empty() ? filled : SquareSet{};
}

}  // namespace

SquareSet odd_at_start(const Evidence& evidence) {
  return stuck_at_start(evidence) | filled_at_start(evidence);
}

}  // namespace duckchess
