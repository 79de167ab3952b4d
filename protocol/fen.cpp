#include <algorithm>

#include "duckchess/text.hpp"
#include "fen.hpp"
#include "support/text/note.hpp"
#include "support/text/unicode.hpp"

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

void read_row(std::string_view text, int x, Position& position) {
  const auto row = [&] { return std::to_string(x) + " (\"" + printable(text, 30) + "\")"; };
  std::size_t y = 0;
  for (const char symbol : text) {
    if (symbol >= '1' && symbol <= '9') {
      y += static_cast<std::size_t>(symbol - '0');
      continue;
    }
    const Piece piece = piece_lettered(symbol);
    if (!piece) {
      throw Error({"row {0} holds '{1}', which is not 1 to 9 or a letter of KABNRDP",
                   "第 {0} 行里的“{1}”既不是 1 到 9，也不是 KABNRDP 中的字母"},
                  row(), printable({&symbol, 1}));
    }
    if (y < columns) position[{x, static_cast<int>(y)}] = piece;
    ++y;
  }
  if (y != columns)
    throw Error({"row {0} has {1} squares, not 9", "第 {0} 行有 {1} 格，应为 9 格"}, row(), y);
}

Position read_position(std::string_view text) {
  std::string_view board = take_word(text);
  if (board.empty()) throw Error({"it is empty", "它是空的"});
  const auto row_count = std::ranges::count(board, '/') + 1;
  if (row_count != rows)
    throw Error({"10 rows are needed, but it has {0}", "需要 10 行，实际有 {0} 行"},
                std::to_string(row_count));

  Position position;
  for (int x = rows - 1; x >= 0; --x) {
    const std::string_view row = board.substr(0, board.find('/'));
    read_row(row, x, position);
    board.remove_prefix(std::min(row.size() + 1, board.size()));
  }
  const std::string_view side = take_word(text);
  if (side.empty()) throw Error({"the side to move (w or b) is missing", "缺少行棋方（w 或 b）"});
  if (side.size() != 1 || side.find_first_not_of("wWbB") == 0)
    throw Error({"the side to move is \"{0}\", not w or b", "行棋方是“{0}”，应为 w 或 b"},
                printable(side, 30));
  position.to_move = side == "w" || side == "W" ? Side::red : Side::blue;
  // Further fields are ignored, but the moves that UCI puts there would be lost.
  for (std::string_view word; !(word = take_word(text)).empty();) {
    if (same_but_for_case(word, "moves"))
      throw Error({"\"moves\" is left over after the position", "局面之后多出了“moves”"});
  }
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

Position read_fen(std::string_view text) {
  try {
    return read_position(text);
  } catch (const InputError& error) {
    throw Error({"malformed FEN: {0}", "FEN 格式有误：{0}"}, note_of(error));
  }
}

Position parse_fen(std::string_view text, std::string_view source) {
  const std::string whole = normalised(text);
  try {
    return read_fen(whole);
  } catch (const InputError& error) {
    const std::string_view before = std::string_view(whole).substr(0, whole.find_first_not_of(" \n"));
    throw Error(at_line(source, std::ranges::count(before, '\n') + 1, note_of(error)));
  }
}

}  // namespace duckchess
