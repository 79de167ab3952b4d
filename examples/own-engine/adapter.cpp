// Translates between duckchess's vocabulary and the engine's. It holds no rule.
#include <cstdlib>
#include <duckchess/implementation.hpp>

#include "pond.hpp"

namespace {

using namespace duckchess;

Piece to_piece(int cell) {
  return cell == 0 ? Piece{} : Piece(cell > 0 ? Side::red : Side::blue, all_kinds[std::abs(cell) - 1]);
}
int to_sign(Side side) { return side == Side::red ? 1 : -1; }
int to_cell(Piece piece) { return piece ? to_sign(piece.side()) * (index(piece.kind()) + 1) : 0; }

class Adapter {
 public:
  Adapter() : board_(pond::Board::start()) {}
  explicit Adapter(const Position& position) {
    for (const Square square : all_squares) board_.cells[square.index()] = to_cell(position[square]);
    board_.turn = to_sign(position.to_move);
  }

  Answer play(Command command) {
    if (!command.on_board() || !board_.allows(command.from.index(), command.to.index()) || board_.over())
      return {};
    const Piece moved = to_piece(board_.cells[command.from.index()]);
    const Piece captured = to_piece(board_.cells[command.to.index()]);
    board_.move(command.from.index(), command.to.index());
    return {moved, captured, !board_.over() && board_.check(), board_.over()};
  }

  std::vector<Command> moves() const {
    std::vector<Command> moves;
    if (board_.over()) return moves;
    for (const Square from : all_squares) {
      if (board_.cells[from.index()] * board_.turn <= 0) continue;
      for (const Square to : all_squares) {
        if (board_.allows(from.index(), to.index())) moves.push_back({from, to});
      }
    }
    return moves;
  }

  Position position() const {
    Position position{.to_move = board_.turn > 0 ? Side::red : Side::blue};
    for (const Square square : all_squares) position[square] = to_piece(board_.cells[square.index()]);
    return position;
  }

 private:
  pond::Board board_;
};

}  // namespace

std::vector<duckchess::Subject> duckchess::subjects_under_test() { return {make_subject<Adapter>("pond")}; }
