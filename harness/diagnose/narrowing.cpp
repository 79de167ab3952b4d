#include "narrowing.hpp"

#include <algorithm>

#include "rules/material.hpp"

namespace duckchess {
namespace {

struct Miscount {
  std::uint64_t depth;
  std::uint64_t error;
};

std::optional<Miscount> miscount_of(const Failure& failure) {
  if (failure.details.empty()) return std::nullopt;
  const Note& note = failure.details.front();
  if (note.about != About::perft_differs && note.about != About::perft_is_wrong &&
      note.about != About::perft_differs_from_its_parts)
    return std::nullopt;
  const auto value = [&](std::size_t i) { return std::get<std::uint64_t>(note.values.at(i)); };
  return Miscount{value(0),
                  std::min(value(1) - value(2), value(2) - value(1))};  // A count may have gone negative.
}

}  // namespace

Finding with_probe_played(Finding finding, const Oracle& oracle) {
  if (!finding.failure.probe || !finding.failure.after) return finding;
  Game probed = cut_after(finding.game, *finding.failure.after);
  probed.commands.push_back(*finding.failure.probe);
  // The check that found it may come first again, and hide what the move itself does.
  std::optional<Finding> plainer = first_finding(probed, oracle);
  const bool shows =
      plainer && (plainer->failure.symptom == Symptom::wrong_answer ||
                  (finding.failure.symptom >= Symptom::crash && finding.identity.covers(plainer->identity) &&
                   plainer->failure.after == probed.commands.size()));
  return shows ? std::move(*plainer) : std::move(finding);
}

Finding in_changed_game(Finding finding, const Oracle& oracle) {
  if (!finding.failure.changed_game) return finding;
  std::optional<Finding> plainer = first_finding(*finding.failure.changed_game, oracle);
  return plainer && plainer->failure.symptom == Symptom::wrong_answer ? std::move(*plainer)
                                                                      : std::move(finding);
}

std::optional<Finding> from_position_alone(const Finding& finding, const Oracle& oracle) {
  const Game alone{Board::of(finding.game, finding.failure.after.value_or(0)).position(), {}};
  std::optional<Finding> same = first_finding(alone, oracle);
  return same && finding.identity.covers(same->identity) ? same : std::nullopt;
}

std::optional<std::uint64_t> telling_depth(const Failure& failure) {
  if (const std::optional<Miscount> miscount = miscount_of(failure)) return miscount->depth;
  return failure.symptom == Symptom::wrong_moves ? std::optional<std::uint64_t>(1) : std::nullopt;
}

Finding deepest_miscount(Finding finding, const Oracle& oracle) {
  const std::optional<Miscount> here = miscount_of(finding.failure);
  const Board board = Board::of(finding.game);
  for (const Command move : here ? board.moves() : std::vector<Command>{}) {
    std::optional<Finding> next = first_finding({board.after(move).position(), {}}, oracle);
    const std::optional<Miscount> there = next ? miscount_of(next->failure) : std::nullopt;
    if (there && there->depth < here->depth) return deepest_miscount(std::move(*next), oracle);
  }
  return finding;
}

std::optional<Note> find_miscounted_move(Finding& finding, const Oracle& oracle) {
  const std::optional<Miscount> whole = miscount_of(finding.failure);
  if (!whole) return std::nullopt;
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
    const std::optional<Miscount> left =
        failures.empty() ? Miscount{whole->depth, 0} : miscount_of(failures.front());
    if (!left || left->depth != whole->depth || left->error >= whole->error || left->error <= nearest)
      continue;
    nearest = left->error;
    finding.failure.probe = move;
  }
  if (!nearest) return std::nullopt;
  return Note{About::count_changes_with_move, {finding.failure.probe.value(), whole->error, *nearest}};
}

}  // namespace duckchess
