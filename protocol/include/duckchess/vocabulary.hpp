// The words of the game: side, piece, square, command and answer. No rule lives here.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace duckchess {

enum class Side : std::uint8_t { red, blue };
enum class Kind : std::uint8_t { captain, guard, elephant, horse, car, duck, soldier };

inline constexpr std::array all_sides{Side::red, Side::blue};
inline constexpr std::array all_kinds{Kind::captain, Kind::guard, Kind::elephant, Kind::horse,
                                      Kind::car,     Kind::duck,  Kind::soldier};

constexpr Side opponent(Side side) { return side == Side::red ? Side::blue : Side::red; }
constexpr int index(Side side) { return static_cast<int>(side); }
constexpr int index(Kind kind) { return static_cast<int>(kind); }

/// A piece, or none: what a square holds, or what a move captures. False when there is none.
class Piece {
 public:
  /// Every code() is below this. None is 0, and a piece is 8 * side + kind + 1.
  static constexpr int codes = 16;

  constexpr Piece() = default;
  constexpr Piece(Side side, Kind kind)
      : code_(static_cast<std::uint8_t>(8 * index(side) + index(kind) + 1)) {}

  constexpr explicit operator bool() const { return code_ != 0; }
  constexpr int code() const { return code_; }
  constexpr bool is(Side wanted) const { return code_ != 0 && side() == wanted; }
  constexpr bool is(Kind wanted) const { return code_ % 8 == index(wanted) + 1; }

  constexpr Side side() const {
    assert(*this);
    return static_cast<Side>(code_ / 8);
  }
  constexpr Kind kind() const {
    assert(*this);
    return static_cast<Kind>(code_ % 8 - 1);
  }

  constexpr bool operator==(const Piece&) const = default;

 private:
  std::uint8_t code_ = 0;
};

inline constexpr int rows = 10;
inline constexpr int columns = 9;
inline constexpr int square_count = rows * columns;

/// Row x and column y. A command may name any pair, so a square may lie off the board.
struct Square {
  std::int16_t x = 0;
  std::int16_t y = 0;

  constexpr Square() = default;
  constexpr Square(int row, int column)
      : x(static_cast<std::int16_t>(row)), y(static_cast<std::int16_t>(column)) {}
  static constexpr Square from_index(int flat) { return {flat / columns, flat % columns}; }

  constexpr bool on_board() const { return x >= 0 && x < rows && y >= 0 && y < columns; }
  constexpr int index() const {
    assert(on_board());
    return columns * x + y;
  }

  constexpr auto operator<=>(const Square&) const = default;
};

inline constexpr auto all_squares = [] {
  std::array<Square, square_count> squares;
  for (int i = 0; i < square_count; ++i) squares[i] = Square::from_index(i);
  return squares;
}();

/// A request to move whatever stands on `from`. A move is a command that is valid.
struct Command {
  Square from;
  Square to;

  /// It tests the four numbers at once. Adding 2^15 less the limit sets the top bit of one that is too large,
  /// and a negative one has it already.
  constexpr bool on_board() const {
    constexpr Square slack{(1 << 15) - rows, (1 << 15) - columns};
    const auto numbers = std::bit_cast<std::uint64_t>(*this);
    const auto raised = numbers + std::bit_cast<std::uint64_t>(Command{slack, slack});
    return ((numbers | raised) & 0x8000'8000'8000'8000) == 0;
  }
  constexpr auto operator<=>(const Command&) const = default;
};

/// The reply to a command. The default value is "Invalid command".
struct Answer {
  Piece moved;
  Piece captured;
  bool check = false;
  bool over = false;

  constexpr bool valid() const { return static_cast<bool>(moved); }
  constexpr bool operator==(const Answer&) const = default;
};

}  // namespace duckchess
