// Translates between duckchess's vocabulary and the engine's. It holds no rule.
#pragma once

#include <duckchess/implementation.hpp>

#include "teal.hpp"

class Adapter {
 public:
  Adapter() = default;
  explicit Adapter(const duckchess::Position& position);

  duckchess::Answer play(duckchess::Command command);
  std::vector<duckchess::Command> moves() const;
  duckchess::Position position() const;

  // The rest are optional.
  void undo() { board.unmake(); }
  std::uint64_t hash() const { return board.hash(); }
  std::vector<duckchess::Command> captures() const;
  bool attacks(duckchess::Side side, duckchess::Square square) const {
    return board.attacks(index(side), square.index());
  }
  std::uint64_t perft(int depth) const { return board.perft(depth); }
  void inspect(duckchess::Inspection& inspection) const;

  mutable teal::Board board;  // Counting makes and unmakes moves.
};
