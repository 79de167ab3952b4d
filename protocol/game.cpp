#include "duckchess/game.hpp"

#include <algorithm>

#include "support/text/note.hpp"

namespace duckchess {

int Position::count(Piece piece) const {
  std::uint8_t found = 0;  // A byte, so that the loop compiles to a few vector instructions.
  for (const Piece other : board) found += other == piece ? 1 : 0;
  return found;
}

bool well_formed(const Position& position) {
  return std::max(position.count({Side::red, Kind::captain}), position.count({Side::blue, Kind::captain})) ==
         1;
}

void require_well_formed(const Position& position) {
  if (well_formed(position)) return;
  if (position.count({Side::red, Kind::captain}) > 1)
    throw Error({"red has more than one captain", "红方不止一个王"});
  if (position.count({Side::blue, Kind::captain}) > 1)
    throw Error({"blue has more than one captain", "蓝方不止一个王"});
  throw Error({"there is no captain on the board", "棋盘上没有王"});
}

bool contest_legal(const Game& game) {
  return !game.start && game.commands.size() <= contest_command_limit &&
         std::ranges::all_of(game.commands, &Command::on_board);
}

}  // namespace duckchess
