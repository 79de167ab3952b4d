#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "duckchess/game.hpp"

namespace duckchess {

namespace engine {

// The engine's private state. It is in this header only so that an Engine can be a plain value.

/// A set of squares: bit 9x + y stands for (x,y).
__extension__ using Bitboard = unsigned __int128;

struct Verdict {
  Bitboard rests_on = 0;  ///< The captains, the pieces aimed at them, and those pieces' legs.
  bool check = false;

  bool operator==(const Verdict&) const = default;
};

struct State {
  std::array<Bitboard, Piece::codes> pieces{};  ///< By piece code. Codes 0 and 8 stay empty.
  Bitboard us = 0;                              ///< The pieces of the side to move.
  Bitboard them = 0;
  Position position{};
  bool over = false;
  // These two mean nothing once the game is over.
  std::array<std::uint8_t, 2> captains{};
  Verdict verdict{};

  bool operator==(const State&) const = default;
};

struct Kernels;

}  // namespace engine

/// The rules on precomputed tables, written for speed. Playing a command allocates nothing.
class Engine {
 public:
  /// The hot loops, compiled for one instruction set.
  struct Path {
    std::string_view name;
    const engine::Kernels* kernels;
  };

  /// The paths that this CPU can run: "portable" first, and the fastest last.
  static std::span<const Path> paths();

  /// The usual start.
  explicit Engine(Path path = paths().back());
  /// Throws InputError unless the position is well formed.
  explicit Engine(const Position& position, Path path = paths().back());

  Answer play(Command command);
  /// Plays each command in turn. Throws std::invalid_argument, and plays nothing, if `answers` is shorter.
  void play(std::span<const Command> commands, std::span<Answer> answers);

  std::vector<Command> moves() const;
  Position position() const { return state_.position; }

  /// The number of move sequences of this length.
  std::uint64_t perft(int depth) const;

  /// Whether the bitboards, the captains' squares and the flags all agree with the board.
  bool consistent() const;

 private:
  engine::State state_;
  const engine::Kernels* kernels_;
};

}  // namespace duckchess
