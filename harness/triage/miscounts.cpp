#include "miscounts.hpp"

#include "duckchess/text.hpp"

namespace duckchess {
namespace {

/// A very deep count is asked of two captains alone, and a piece more would be too many.
bool is_a_usual_miscount(const Failure& failure) {
  return failure.miscount && failure.request.depth <= deepest_usual_count;
}

/// The first count of the position that is wrong, below that of the failure.
std::optional<Case> shallower_miscount(const Position& position, const Failure& failure,
                                       const Oracle& oracle) {
  for (std::uint8_t depth = 1; depth < failure.request.depth; ++depth) {
    std::optional<Case> found =
        oracle.failure_like(identity_of(failure), script_for({position, {}}, {Ask::perft, {}, depth}));
    if (found) return found;
  }
  return std::nullopt;
}

/// The position with a piece of the mover's own on the move's target, if that rules out no other move.
std::optional<Position> without_the_move(const Board& board, Command move) {
  Position fenced = board.position();
  fenced[move.to] = {board.to_move(), Kind::elephant};  // It has the fewest moves of its own.
  if (allows(Material::contest, board.position()))
    fenced = fitted_to(Material::contest, fenced, board.occupied());
  const Board changed(fenced);
  const auto ruled_out =
      std::ranges::count_if(board.moves(), [&](Command each) { return !changed.allows(each); });
  if (ruled_out != 1 || changed.over()) return std::nullopt;
  return fenced;
}

}  // namespace

Case shallowest_miscount(Case failing, const Oracle& oracle) {
  if (!is_a_usual_miscount(failing.failure)) return failing;
  const Board board = Board::of(game_of(failing));
  failing = shallower_miscount(board.position(), failing.failure, oracle).value_or(failing);
  for (const Command move : board.moves()) {
    if (oracle.is_time_to_stop()) break;
    if (std::optional<Case> next = shallower_miscount(board.after(move).position(), failing.failure, oracle))
      return shallowest_miscount(std::move(*next), oracle);
  }
  return failing;
}

std::optional<MiscountedMove> miscounted_move(const Case& failing, const Oracle& oracle) {
  if (!is_a_usual_miscount(failing.failure)) return std::nullopt;
  const std::uint64_t whole = failing.failure.miscount.value();
  const Board board = Board::of(game_of(failing));
  const GameOracle count = oracle.of_games_like(failing.failure);

  std::optional<MiscountedMove> found;
  std::optional<std::uint64_t> nearest;
  for (const Command move : board.moves()) {
    const std::optional<Position> fenced = without_the_move(board, move);
    if (!fenced) continue;
    const std::vector<Failure> failures = count({fenced, {}});
    if (oracle.is_out_of_time()) return std::nullopt;
    const std::optional<std::uint64_t> left = failures.empty() ? 0 : failures.front().miscount;
    if (!left || left >= whole || left <= nearest) continue;
    nearest = left;
    found = {
        move,
        Note({"the move {0} seems to be miscounted: with its target blocked, the error falls from {1} to {2}",
              "着法 {0} 的计数似乎有误：堵住它的终点之后，误差从 {1} 降到 {2}"},
             move, whole, *left)};
  }
  return found;
}

}  // namespace duckchess
