#include "counting.hpp"

namespace duckchess {

/// The reply at the end of each line.
std::vector<Reply> TreeCounter::ask(std::span<const Line> lines, Request request) {
  const bool plays = tested_.facts().known.has(Ask::play);
  const auto script = [=, start = start_, lines = std::vector(lines.begin(), lines.end())](std::size_t i) {
    const Game game{start, lines[i]};
    Script asked{plays || lines[i].empty() ? plays_of(game)
                                           : GameScript{Board::of(game, lines[i].size()).position()}};
    asked[0].requests.push_back(request);
    return asked;
  };
  std::vector<Reply> replies(lines.size(), kind_of(request.ask).gives);
  std::size_t heard = 0;
  const auto done = [&](std::size_t i, const Script& /*asked*/, const Run& run) {
    if (!run.failures.empty()) return;
    replies[i] = run.last_reply;
    ++heard;
  };
  if (!stopped_) failure_ = workers_.ask({lines.size(), script, done}, {});
  stopped_ = stopped_ || heard < lines.size();
  return replies;
}

std::vector<std::vector<Command>> TreeCounter::moves_after(std::span<const Line> lines) {
  std::vector<std::vector<Command>> lists;
  if (tested_.facts().known.has(Ask::moves)) {
    for (Reply& reply : ask(lines, {Ask::moves}))
      lists.push_back(std::get<std::vector<Command>>(std::move(reply)));
  } else {
    for (const Line& line : lines) lists.push_back(Board::of({start_, line}, line.size()).moves());
  }
  for (std::vector<Command>& moves : lists) std::ranges::sort(moves);
  return lists;
}

std::vector<std::uint64_t> TreeCounter::counts_after(std::span<const Line> lines, int depth) {
  std::vector<std::uint64_t> counts;
  if (depth == 0) {
    counts.assign(lines.size(), 1);
  } else if (tested_.facts().known.has(Ask::perft)) {
    for (const Reply& reply : ask(lines, {Ask::perft, {}, static_cast<std::uint8_t>(depth)}))
      counts.push_back(std::get<std::uint64_t>(reply));
  } else if (depth == 1 && tested_.facts().known.has(Ask::moves)) {
    for (const std::vector<Command>& moves : moves_after(lines)) counts.push_back(moves.size());
  } else {
    throw Error({"{0} does not know `perft`", "{0} 不支持 `perft`"}, tested_.facts().names.back());
  }
  return counts;
}

/// A deep count may rightly take any time, so its limit comes from timing the counts that are two plies
/// shallower or more.
void TreeCounter::allow_for(int depth, std::size_t parts) {
  constexpr double margin = 10;
  constexpr int plies_left_out = 2;
  double leaves = 1;
  for (int shallower = 1; shallower <= depth - plies_left_out && !stopped_; ++shallower) {
    const Stopwatch watch;
    const auto counted = static_cast<double>(counts_after(std::array{Line{}}, shallower)[0]);
    const double growth = std::max(counted / std::max(std::exchange(leaves, counted), 1.0), 1.0);
    const bool last = shallower == depth - plies_left_out;
    tested_.limits().be_patient(margin * watch.seconds() * growth *
                                (last ? growth / static_cast<double>(parts) : 1));
  }
}

std::uint64_t TreeCounter::count(int depth) {
  allow_for(depth, 1);
  return counts_after(std::array{Line{}}, depth)[0];
}

std::vector<Branch> TreeCounter::divide(int depth) {
  // A deep tree is split two plies down, so that no worker is left alone with a large branch at the end.
  const int split = depth >= 5 ? 2 : 1;
  std::vector<Branch> branches;
  std::vector<Line> lines(1);
  for (int ply = 0; ply < split; ++ply) {
    const std::vector<std::vector<Command>> lists = moves_after(lines);
    const std::vector<Line> shorter = std::exchange(lines, {});
    for (std::size_t i = 0; i < shorter.size(); ++i) {
      for (const Command move : lists[i]) {
        lines.emplace_back(shorter[i]).push_back(move);
        if (ply == 0) branches.push_back({move});
      }
    }
  }
  allow_for(depth, std::max<std::size_t>(lines.size(), 1));
  const std::vector<std::uint64_t> counts = counts_after(lines, depth - split);
  for (std::size_t i = 0; i < lines.size(); ++i)
    std::ranges::find(branches, lines[i][0], &Branch::move)->leaves += counts[i];
  return branches;
}

}  // namespace duckchess
