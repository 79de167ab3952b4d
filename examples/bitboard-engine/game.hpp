// A position together with the states of the moves that led to it.
#pragma once

#include <list>

#include "position.hpp"

namespace heron {

class Game {
 public:
  Game(const Board& board, Side to_move) : position_(board, to_move, root_) {}

  Position& position() { return position_; }
  int length() const { return static_cast<int>(states_.size()); }

  void play(Move move) { position_.do_move(move, states_.emplace_back()); }
  void pass() { position_.do_null_move(states_.emplace_back()); }
  void take_back() {
    if (position_.last_move() == no_move) {
      position_.undo_null_move();
    } else {
      position_.undo_move();
    }
    states_.pop_back();
  }

 private:
  StateInfo root_;
  std::list<StateInfo> states_;  // They point at each other, so they must never move.
  Position position_;
};

}  // namespace heron
