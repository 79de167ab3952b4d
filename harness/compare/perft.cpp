#include "perft.hpp"

#include <algorithm>

namespace duckchess {

std::vector<Branch> divide(const Player& player, int depth, const ForEach& for_each) {
  struct Task {
    std::size_t branch;
    std::unique_ptr<Player> player;
    std::uint64_t leaves = 0;
  };
  std::vector<Command> moves = player.moves();
  std::ranges::sort(moves);

  // A deep tree is split two plies down, so that no worker is left alone with a large branch at the end.
  const int split = depth >= 5 ? 2 : 1;
  std::vector<Branch> branches;
  std::vector<Task> tasks;
  for (const Command move : moves) {
    std::unique_ptr<Player> next = player.clone();
    next->play(move);
    if (split == 1) {
      tasks.push_back({branches.size(), std::move(next)});
    } else {
      for (const Command reply : next->moves())
        tasks.emplace_back(Task{branches.size(), next->clone()}).player->play(reply);
    }
    branches.push_back({move});
  }
  for_each(tasks.size(), [&](std::size_t i) {
    tasks[i].leaves = tasks[i].player->perft(depth - split);
    return true;
  });
  for (const Task& task : tasks) branches[task.branch].leaves += task.leaves;
  return branches;
}

}  // namespace duckchess
