#include "perft.hpp"

#include <thread>

#include "movegen.hpp"

namespace heron {
namespace {

// A smaller tree is counted sooner than a thread starts.
constexpr int split_depth = 3;
constexpr int split_moves = 8;

std::uint64_t count_leaves(Position& position, int depth);

std::uint64_t count_after(Position& position, Move move, int depth) {
  StateInfo state;
  position.do_move(move, state);
  const std::uint64_t leaves = count_leaves(position, depth - 1);
  position.undo_move();
  return leaves;
}

std::uint64_t count_leaves(Position& position, int depth) {
  if (depth <= 0) return 1;
  const MoveList moves = generate(position, Stage::all);
  if (depth == 1) return moves.size();
  std::uint64_t leaves = 0;
  for (const Move move : moves) leaves += count_after(position, move, depth);
  return leaves;
}

}  // namespace

std::uint64_t perft(Position& position, int depth) {
  if (depth < split_depth) return count_leaves(position, depth);
  const MoveList roots = generate(position, Stage::all);
  if (roots.size() < split_moves) return count_leaves(position, depth);

  std::array<std::uint64_t, 2> totals{};
  const auto count_share = [&](int share) {
    StateInfo root;
    Position own(position.board(), position.side_to_move(), root);
    for (int i = share; i < roots.size(); i += 2) totals[share] += count_after(own, roots[i], depth);
  };
  std::thread helper(count_share, 1);
  count_share(0);
  helper.join();
  return totals[0] + totals[1];
}

}  // namespace heron
