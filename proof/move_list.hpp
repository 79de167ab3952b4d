// The prover cannot follow a vector whose length depends on the inputs. So all that it reads is compiled with
// this in place of std::vector<Command>. Code that asks more of a list of moves than to add to it does not
// compile, or is undecided.
#pragma once

#include <cstdlib>
#include <vector>

#include "duckchess/vocabulary.hpp"

template <>
class std::vector<duckchess::Command> {
  using Command = duckchess::Command;

 public:
  vector() = default;
  void reserve(std::size_t count) const {
    if (count > holds_.size()) std::abort();
  }
  void push_back(Command command) {
    has_repeats_ |= holds_[place_of(command)];
    holds_[place_of(command)] = true;
    has_any_ = true;
  }

  // For the lemmas.
  bool holds(Command command) const { return holds_[place_of(command)]; }
  bool has_repeats() const { return has_repeats_; }
  bool has_any() const { return has_any_; }

  // These have no bodies.
  vector(const vector&);
  vector& operator=(const vector&);
  std::size_t size() const;
  const Command* begin() const;
  const Command* end() const;
  bool operator==(const vector&) const;

 private:
  static int place_of(duckchess::Square square) {
    using duckchess::columns;
    if ((square.x < 0) | (square.x >= duckchess::rows) | (square.y < 0) | (square.y >= columns)) std::abort();
    return square.x * columns + square.y;
  }
  static int place_of(Command command) {
    return place_of(command.from) * duckchess::square_count + place_of(command.to);
  }

  std::array<bool, std::size_t{duckchess::square_count} * duckchess::square_count> holds_{};
  bool has_repeats_ = false;
  bool has_any_ = false;
};
