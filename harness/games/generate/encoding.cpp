// A position is its side to move, its two captains, a count, and that many pairs of square and piece.
// A command is two bytes. With the top bit of the first clear they are its squares; with it set they pick
// one of the valid moves, so that fuzzers without our mutator still get long games.
#include "encoding.hpp"

#include <algorithm>

#include "games/rules/board.hpp"

namespace duckchess {
namespace {

constexpr int top_bit = 128;
constexpr int no_captain = 255;

/// The squares that a byte can name: the board, and then a ring round it and some further out.
constexpr auto named_squares = [] {
  std::array<Square, top_bit> squares;
  auto* next = std::ranges::copy(all_squares, squares.data()).out;
  for (int i = 0; i < columns; ++i) {
    for (const Square square : {Square(-1, i), Square(rows, i), Square(i + 1, -1), Square(i, columns)})
      *next++ = square;
  }
  *next++ = {256, 0};
  *next = {0, -32767};
  return squares;
}();

char square_byte(Square square) {
  if (square.on_board()) return static_cast<char>(square.index());
  const auto place = std::ranges::find(named_squares, square) - named_squares.begin();
  return static_cast<char>(
      place < top_bit ? place : square_count + (std::abs(square.x + square.y)) % (top_bit - square_count));
}

/// Takes the first byte, or 0 if there is none.
int take(std::string_view& bytes) {
  if (bytes.empty()) return 0;
  const auto byte = static_cast<unsigned char>(bytes[0]);
  bytes.remove_prefix(1);
  return byte;
}

Position take_position(std::string_view& bytes) {
  Position position{.to_move = all_sides[take(bytes) % 2]};
  const std::array captains{take(bytes), take(bytes)};
  for (int left = take(bytes) % square_count; left > 0; --left) {
    const Square square = all_squares[take(bytes) % square_count];
    const int piece = take(bytes);
    position[square] = {all_sides[piece % 2], all_kinds[1 + piece / 2 % 6]};
  }
  for (const Side side : all_sides) {
    const bool missing =
        captains[index(side)] == no_captain && (side == Side::red || captains[0] != no_captain);
    if (!missing) position[all_squares[captains[index(side)] % square_count]] = {side, Kind::captain};
  }
  return position;
}

std::string position_bytes(const Position& position) {
  std::string bytes{static_cast<char>(position.to_move), static_cast<char>(no_captain),
                    static_cast<char>(no_captain), 0};
  for (const Square square : all_squares) {
    const Piece piece = position[square];
    if (piece.is(Kind::captain)) {
      bytes[1 + index(piece.side())] = square_byte(square);
    } else if (piece) {
      bytes += {square_byte(square), static_cast<char>(index(piece.side()) + 2 * (index(piece.kind()) - 1))};
      ++bytes[3];
    }
  }
  return bytes;
}

}  // namespace

Game decode_game(std::string_view bytes, Opening opening) {
  Game game;
  if (opening == Opening::any) game.start = take_position(bytes);
  Board board = Board::of(game);
  std::size_t played = 0;  // Most inputs never need the board, so it catches up only when one does.
  game.commands.reserve(bytes.size() / 2);
  while (bytes.size() >= 2) {
    const int first = take(bytes);
    const int second = take(bytes);
    Command command{named_squares[first % top_bit], named_squares[second % top_bit]};
    if (first >= top_bit) {
      for (; played < game.commands.size(); ++played) board.play(game.commands[played]);
      const std::vector<Command> moves = board.moves();
      if (!moves.empty()) command = moves[(std::size_t{top_bit} * second + first) % moves.size()];
    }
    game.commands.push_back(command);
  }
  return game;
}

std::string encode_game(const Game& game, Opening opening) {
  std::string bytes = opening == Opening::any ? position_bytes(start_of(game)) : "";
  for (const Command command : game.commands) bytes += {square_byte(command.from), square_byte(command.to)};
  return bytes;
}

}  // namespace duckchess
