// Lists of moves, a stage at a time.
#pragma once

#include "position.hpp"

namespace heron {

class MoveList {
 public:
  void add(Move move) { moves_[size_++] = move; }
  int size() const { return size_; }
  Move& operator[](int index) { return moves_[index]; }
  Move operator[](int index) const { return moves_[index]; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }

 private:
  static constexpr int most_moves_of_a_piece = rows + columns - 2;

  std::array<Move, most_moves_of_a_piece * squares> moves_;
  int size_ = 0;
};

/// Evasions are for a side in check. They hold every move that saves its captain or takes the enemy's, and
/// may hold some that uncover another attack.
enum class Stage : std::uint8_t { captures, quiets, evasions, all };

MoveList generate(const Position& position, Stage stage);

}  // namespace heron
