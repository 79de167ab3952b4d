#include "narrowing.hpp"

#include <algorithm>

#include "games/rules/material.hpp"

namespace duckchess {

Finding with_probe_played(Finding finding, const GameOracle& oracle) {
  if (!finding.failure.probe || !finding.failure.after) return finding;
  Game probed = cut_after(finding.game, *finding.failure.after);
  probed.commands.push_back(*finding.failure.probe);

  std::optional<Finding> plainer = first_finding(probed, oracle);
  const bool shows = plainer && plainer->failure.symptom == Symptom::wrong_answer;
  return shows ? std::move(*plainer) : std::move(finding);
}

std::optional<Finding> from_position_alone(const Finding& finding, const GameOracle& oracle) {
  const Game alone{Board::of(finding.game, finding.failure.after.value_or(0)).position(), {}};
  std::optional<Finding> same = first_finding(alone, oracle);
  return same && finding.identity.covers(same->identity) ? same : std::nullopt;
}

std::optional<std::uint64_t> telling_depth(const Failure& failure) {
  if (failure.miscount) return failure.request.depth;
  return failure.symptom == Symptom::wrong_moves ? std::optional<std::uint64_t>(1) : std::nullopt;
}

Finding deepest_miscount(Finding finding, const GameOracle& oracle) {
  const Board board = Board::of(finding.game);
  for (const Command move : finding.failure.miscount ? board.moves() : std::vector<Command>{}) {
    std::optional<Finding> next = first_finding({board.after(move).position(), {}}, oracle);
    if (next && next->failure.miscount && next->failure.request.depth < finding.failure.request.depth)
      return deepest_miscount(std::move(*next), oracle);
  }
  return finding;
}

std::optional<Note> find_miscounted_move(Finding& finding, const GameOracle& oracle) {
  const std::optional<std::uint64_t> whole = finding.failure.miscount;
  if (!whole || finding.failure.request.depth > deepest_usual_count)
    return std::nullopt;  // A piece more is too many.
  const Board board = Board::of(finding.game);
  std::optional<std::uint64_t> nearest;
  const std::vector<Command> moves = board.moves();
  for (const Command move : moves) {
    Position fenced = board.position();
    fenced[move.to] = {board.to_move(), Kind::elephant};  // It has the fewest moves of its own.
    if (allows(Material::contest, board.position()))
      fenced = fitted_to(Material::contest, fenced, board.occupied());
    const Board changed(fenced);
    if (std::ranges::count_if(moves, [&](Command each) { return !changed.allows(each); }) != 1 ||
        changed.over())
      continue;
    const std::vector<Failure> failures = oracle({fenced, {}});
    if (!failures.empty() && failures.front().request.depth != finding.failure.request.depth) continue;
    const std::optional<std::uint64_t> left = failures.empty() ? 0 : failures.front().miscount;
    if (!left || left >= whole || left <= nearest) continue;
    nearest = left;
    finding.failure.probe = move;
  }
  if (!nearest) return std::nullopt;
  return Note(
      {"the move {0} seems to be miscounted: with its target blocked, the error falls from {1} to {2}",
       "着法 {0} 的计数似乎有误：堵住它的终点之后，误差从 {1} 降到 {2}"},
      finding.failure.probe.value(), *whole, *nearest);
}

}  // namespace duckchess
