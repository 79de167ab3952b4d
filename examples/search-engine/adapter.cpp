#include "adapter.hpp"

using namespace duckchess;

namespace {

Piece to_piece(int cell) {
  return cell == 0 ? Piece{} : Piece(all_sides[teal::side_of(cell)], all_kinds[teal::kind_of(cell) - 1]);
}

teal::Cells to_cells(const Position& position) {
  teal::Cells cells{};
  for (const Square square : all_squares) {
    if (const Piece piece = position[square])
      cells[square.index()] = 8 * index(piece.side()) + index(piece.kind()) + 1;
  }
  return cells;
}

std::vector<Command> to_commands(const std::vector<teal::Move>& moves) {
  std::vector<Command> commands;
  commands.reserve(moves.size());
  for (const teal::Move move : moves) commands.push_back({all_squares[move.from], all_squares[move.to]});
  return commands;
}

}  // namespace

Adapter::Adapter(const Position& position) : board(to_cells(position), index(position.to_move)) {}

// NOLINTNEXTLINE(readability-make-member-function-const)
Answer Adapter::play(Command command) {
  if (!command.on_board() || !board.allows(command.from.index(), command.to.index())) return {};
  const teal::Move move{static_cast<std::uint8_t>(command.from.index()),
                        static_cast<std::uint8_t>(command.to.index())};
  const Piece moved = to_piece(board.cells()[move.from]);
  const Piece captured = to_piece(board.cells()[move.to]);
  board.make(move);
  return {moved, captured, board.check(), board.over()};
}

std::vector<Command> Adapter::moves() const {
  std::vector<teal::Move> moves;
  board.generate(moves);
  return to_commands(moves);
}

std::vector<Command> Adapter::captures() const {
  std::vector<teal::Move> moves;
  board.generate_captures(moves);
  return to_commands(moves);
}

Position Adapter::position() const {
  Position position{.to_move = all_sides[board.side_to_move()]};
  for (const Square square : all_squares) position[square] = to_piece(board.cells()[square.index()]);
  return position;
}

void Adapter::inspect(Inspection& inspection) const {
  inspection.depends_on_position("score", board.score());
  for (int side = 0; side < 2 && !board.over(); ++side)
    inspection.require("captains-are-tracked",
                       board.cells()[board.captain_of(side)] == 8 * side + teal::captain,
                       "a captain is not on the square that is kept for it");
}

std::vector<Subject> duckchess::subjects_under_test() { return {make_subject<Adapter>("teal")}; }
