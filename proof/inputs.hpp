// What the lemmas range over.
#pragma once

#include <bit>

#include "claims.hpp"
#include "duckchess/reference.hpp"
#include "engine/rules.hpp"
#include "engine/state.hpp"
#include "example.hpp"

namespace duckchess::proof {

/// The engine's portable path.
inline Answer play(engine::State& state, Command command) {
  Answer answer;
  engine::answer_all(state, {&command, 1}, {&answer, 1});
  return answer;
}

/// Plays one capture that checks, so that the static variables of functions are set before any paths part.
inline void fill_tables() {
  Example example{{{0, 8}, {5, 8}}, {}};
  example.position[{0, 8}] = {Side::red, Kind::car};
  example.position[{5, 8}] = {Side::blue, Kind::horse};
  example.position[{0, 0}] = {Side::red, Kind::captain};
  example.position[{9, 8}] = {Side::blue, Kind::captain};
  show(example);
  Reference(example.position).play(example.command);
  engine::State state = engine::derive(example.position);
  play(state, example.command);
}

static_assert(sizeof(Position) == square_count + 1, "the lemmas must range over all that a position holds");

/// Either side to move, and on each square nothing, or any piece but a captain.
inline Position any_position_without_captains() {
  std::vector<Piece> contents{{}};
  for (const Side side : all_sides) {
    for (const Kind kind : all_kinds) {
      if (kind != Kind::captain) contents.emplace_back(side, kind);
    }
  }
  Position position{.to_move = all_sides[any_below(all_sides.size())]};
  for (Piece& piece : position.board) piece = contents[any_below(contents.size())];
  return position;
}

/// Any position that has both captains, or with `may_lack`, one or both.
struct AnyPosition {
  std::uint8_t red;  // The captains' squares.
  std::uint8_t blue;
  Position position = any_position_without_captains();

  explicit AnyPosition(bool may_lack = false)
      : red(any_below(square_count + may_lack)), blue(any_below(square_count + may_lack)) {
    fill_tables();
    assume(red != blue);
    if (red < square_count) position.board[red] = {Side::red, Kind::captain};
    if (blue < square_count) position.board[blue] = {Side::blue, Kind::captain};
  }

  SplitOn each_pair_of_captains() const { return {red * square_count + blue}; }
};

/// Any command with both squares on the board.
struct AnyCommand {
  std::uint8_t from = any_below(square_count);
  std::uint8_t to = any_below(square_count);
  Command command{all_squares[from], all_squares[to]};

  SplitOn each() const { return {from * square_count + to}; }
};

/// Any bytes at all.
template <class T>
T any_value() {
  std::array<std::uint8_t, sizeof(T)> bytes{};
  for (std::uint8_t& byte : bytes) byte = any_byte();
  return std::bit_cast<T>(bytes);
}

}  // namespace duckchess::proof
