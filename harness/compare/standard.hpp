#pragma once

#include <algorithm>

#include "duckchess/implementation.hpp"
#include "games/rules/board.hpp"

namespace duckchess {

/// An implementation of the rules alone, with the members that a search uses added as they are defined.
template <Implementation Rules>
class Standard {
 public:
  Standard() = default;
  explicit Standard(const Position& position) : rules_(position) {}

  Answer play(Command command) {
    const Answer answer = rules_.play(command);
    if (answer.valid())
      made_.push_back({static_cast<std::uint8_t>(command.from.index()),
                       static_cast<std::uint8_t>(command.to.index()), answer.captured});
    return answer;
  }
  std::vector<Command> moves() const { return rules_.moves(); }
  Position position() const { return rules_.position(); }

  /// The same count is wanted when a script is written, and again for each build that answers it.
  std::uint64_t perft(int depth) const {
    constexpr std::size_t most_kept = 1024;
    thread_local std::vector<Count> counts(most_kept);
    Count& kept = counts[(hash() + static_cast<std::uint64_t>(depth)) % most_kept];
    if (kept.depth != depth || kept.position != position())
      kept = {position(), depth, detail::PlayerOf<Rules>(rules_).perft(depth)};
    return kept.leaves;
  }

  void undo() {
    if (made_.empty()) return;
    const auto [from, to, captured] = made_.back();
    rules_ = Rules(from == to ? with_turn_passed(position())
                              : before_move(position(), {all_squares[from], all_squares[to]}, captured));
    made_.pop_back();
  }

  std::uint64_t hash() const {
    const Position now = position();
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(&now), sizeof now});
  }

  std::vector<Command> captures() const {
    std::vector<Command> all = moves();
    std::erase_if(all, [now = position()](Command move) { return !now[move.to]; });
    return all;
  }

  bool attacks(Side side, Square square) const { return Board(position()).attacks(side, square); }

  void null_move() {
    rules_ = Rules(with_turn_passed(position()));
    made_.push_back({});
  }

  bool gives_check(Command move) const { return Board(position()).gives_check(move); }

  std::vector<Command> quiets() const {
    std::vector<Command> all = moves();
    std::erase_if(all, [now = position()](Command move) { return static_cast<bool>(now[move.to]); });
    return all;
  }

  bool is_valid(Command command) const { return Rules(rules_).play(command).valid(); }

  /// Only those that must be listed.
  std::vector<Command> evasions() const {
    std::vector<Command> all = moves();
    std::erase_if(all, [board = Board(position())](Command move) {
      return !board[move.to].is(Kind::captain) && board.after(move).in_check(board.to_move());
    });
    return all;
  }

 private:
  /// Small, because every copy of a long game copies them all. A null move goes nowhere.
  struct Made {
    std::uint8_t from;
    std::uint8_t to;
    Piece captured;
  };

  struct Count {
    Position position{};
    int depth = -1;
    std::uint64_t leaves = 0;
  };

  Rules rules_;
  std::vector<Made> made_;
};

}  // namespace duckchess
