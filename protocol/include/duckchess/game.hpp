// Positions and games, as plain values.
#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <vector>

#include "duckchess/input_error.hpp"
#include "duckchess/vocabulary.hpp"

namespace duckchess {

struct Position {
  std::array<Piece, square_count> board{};
  Side to_move = Side::red;

  Piece& operator[](Square square) { return board[square.index()]; }
  Piece operator[](Square square) const { return board[square.index()]; }
  int count(Piece piece) const;

  bool operator==(const Position& other) const {
    return to_move == other.to_move && std::memcmp(board.data(), other.board.data(), sizeof board) == 0;
  }
};

/// A position is well formed when it has a captain, and no side has two.
bool well_formed(const Position& position);

/// Throws InputError unless the position is well formed.
void require_well_formed(const Position& position);

struct Game {
  std::optional<Position> start;  ///< Absent for the usual start, which each implementation lays out itself.
  std::vector<Command> commands;

  bool operator==(const Game&) const = default;
};

inline constexpr std::size_t contest_command_limit = 1000;

/// Whether the contest could have set this game: the usual start, its length limit, squares on the board.
bool contest_legal(const Game& game);

}  // namespace duckchess
