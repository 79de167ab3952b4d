// What the lemmas range over.
#pragma once

#include <bit>
#include <utility>

#include "claims.hpp"
#include "duckchess/reference.hpp"
#include "engine/paths.hpp"
#include "engine/state.hpp"
#include "example.hpp"

namespace duckchess::proof {

/// Any bytes at all.
template <class T>
T any_value() {
  std::array<std::uint8_t, sizeof(T)> bytes{};
  for (std::uint8_t& byte : bytes) byte = any_byte();
  return std::bit_cast<T>(bytes);
}

/// A batch of one command, whatever the answer held before.
inline Answer play(engine::State& state, Command command, Engine::Path path = engine::all_paths().front()) {
  auto answer = any_value<Answer>();
  path.kernels->answer_all(state, {&command, 1}, {&answer, 1});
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

  AnyCommand() { require_equal("the command is on the board", command.on_board(), true); }

  SplitOn each() const { return {from * square_count + to}; }
};

/// Whether AnyCommand can be this one. Like the two below, it asks nothing of the code under test, so the
/// lemmas leave nothing out whatever that code says.
inline bool is_any_command(Command command) {
  const auto is_listed = [](Square square) {
    bool is = false;
    for (const Square each : all_squares)
      is |= std::bit_cast<std::uint32_t>(each) == std::bit_cast<std::uint32_t>(square);
    return is;
  };
  return is_listed(command.from) & is_listed(command.to);
}

inline std::uint8_t byte_of(auto value) { return std::bit_cast<std::uint8_t>(value); }

inline std::uint8_t captains(const Position& position, Side side) {
  std::uint8_t count = 0;
  for (const Piece piece : position.board)
    count += byte_of(piece) == byte_of(Piece(side, Kind::captain)) ? 1 : 0;
  return count;
}

/// Whether AnyPosition can be this one, if it has the captains for that.
inline bool holds_only_pieces(const Position& position) {
  bool holds = (position.to_move == all_sides[0]) | (position.to_move == all_sides[1]);
  for (const Piece piece : position.board) {
    bool is_listed = byte_of(piece) == byte_of(Piece());
    for (const Side side : all_sides) {
      for (const Kind kind : all_kinds) is_listed |= byte_of(piece) == byte_of(Piece(side, kind));
    }
    holds &= is_listed;
  }
  return holds;
}

inline bool is_in_play(const Position& position) {
  return (captains(position, Side::red) == 1) & (captains(position, Side::blue) == 1);
}

/// What it proves first makes all later claims easier.
inline engine::State state_in_play(const Position& position) {
  for (const Side side : all_sides) {
    const auto counted = static_cast<std::uint8_t>(position.count({side, Kind::captain}));
    require_equal("each side has a captain", counted, std::uint8_t{1});
  }
  const engine::State state = engine::derive(position);
  require_equal("a game in play is not over", state.over, false);
  return state;
}

}  // namespace duckchess::proof
