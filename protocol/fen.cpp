#include <algorithm>

#include "duckchess/text.hpp"
#include "unicode.hpp"

namespace duckchess {
namespace {

constexpr std::string_view letters = ".KABNRDP.kabnrdp";  // By piece code.

Piece piece_lettered(char wanted) {
  for (const Side side : all_sides) {
    for (const Kind kind : all_kinds) {
      if (letter({side, kind}) == wanted) return {side, kind};
    }
  }
  return {};
}

std::string_view take_word(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \n"), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(" \n"));
  text.remove_prefix(word.size());
  return word;
}

void read_row(std::string_view text, int x, Position& position) {
  const auto row = [&] { return "row " + std::to_string(x) + " (\"" + printable(text, 30) + "\")"; };
  std::size_t y = 0;
  for (const char symbol : text) {
    if (symbol >= '1' && symbol <= '9') {
      y += static_cast<std::size_t>(symbol - '0');
      continue;
    }
    const Piece piece = piece_lettered(symbol);
    if (!piece) {
      throw InputError(row() + " holds '" + printable({&symbol, 1}) +
                       "', which is not 1 to 9 or a letter of KABNRDP");
    }
    if (y < columns) position[{x, static_cast<int>(y)}] = piece;
    ++y;
  }
  if (y != columns) throw InputError(row() + " has " + std::to_string(y) + " squares, not 9");
}

Position read_position(std::string_view text) {
  std::string_view board = take_word(text);
  if (board.empty()) throw InputError("it is empty");
  const auto row_count = std::ranges::count(board, '/') + 1;
  if (row_count != rows) throw InputError("10 rows are needed, but it has " + std::to_string(row_count));

  Position position;
  for (int x = rows - 1; x >= 0; --x) {
    const std::string_view row = board.substr(0, board.find('/'));
    read_row(row, x, position);
    board.remove_prefix(std::min(row.size() + 1, board.size()));
  }
  const std::string_view side = take_word(text);
  if (side.empty()) throw InputError("the side to move (w or b) is missing");
  if (side != "w" && side != "b")
    throw InputError("the side to move is \"" + printable(side, 30) + "\", not w or b");
  position.to_move = side == "w" ? Side::red : Side::blue;
  require_well_formed(position);
  return position;
}

}  // namespace

char letter(Piece piece) { return letters[piece.code()]; }

std::string to_fen(const Position& position) {
  std::string text;
  for (int x = rows - 1; x >= 0; --x) {
    for (int y = 0; y < columns; ++y) {
      if (const Piece piece = position[{x, y}]) {
        text += letter(piece);
      } else if (y > 0 && !position[{x, y - 1}]) {
        ++text.back();
      } else {
        text += '1';
      }
    }
    text += x > 0 ? '/' : ' ';
  }
  return text + (position.to_move == Side::red ? 'w' : 'b');
}

Position parse_fen(std::string_view text, std::string_view source) {
  const std::string whole = normalised(text);
  try {
    return read_position(whole);
  } catch (const InputError& error) {
    const std::string_view before = std::string_view(whole).substr(0, whole.find_first_not_of(" \n"));
    throw InputError(std::string(source) + ":" + std::to_string(std::ranges::count(before, '\n') + 1) +
                     ": malformed FEN: " + error.what());
  }
}

}  // namespace duckchess
