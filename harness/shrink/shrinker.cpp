#include "shrinker.hpp"

#include "edits.hpp"
#include "replanning.hpp"

namespace duckchess {
namespace {

void repeat(Edit edit, Search& search) {
  const Offer offer = [&](const Game& candidate) {
    return search.out_of_time() || search.improves(candidate);
  };
  while (!search.out_of_time() && edit(search.core(), offer)) {
  }
}

/// Where the failure does not say when it happened, as after a crash, this is a binary search.
void cut_tail(Search& search) {
  if (search.best().failure.after) {
    search.improves_whole(search.core());
    return;
  }
  const Game whole = search.best().game;
  for (std::size_t low = 0, high = whole.commands.size(); low < high;) {
    Game prefix = whole;
    prefix.commands.resize(low + (high - low) / 2);
    if (search.improves_whole(prefix)) {
      high = prefix.commands.size();
    } else {
      low = prefix.commands.size() + 1;
    }
  }
}

void edit_in_place(Search& search) {
  for (const Edit edit : all_edits()) {
    if (edit != drop_tail) repeat(edit, search);
    if (search.best().failure.after) cut_tail(search);
  }
}

/// A wrong move list is easier to read, and to replay, as a wrong answer to the move in question.
Finding as_wrong_answer(Finding finding, const Oracle& oracle) {
  if (!finding.failure.probe || !finding.failure.after) return finding;
  Game probed = finding.game;
  probed.commands.resize(*finding.failure.after);
  probed.commands.push_back(*finding.failure.probe);
  std::optional<Finding> plainer = first_finding(probed, oracle);
  return plainer && plainer->failure.symptom == Symptom::wrong_answer ? std::move(*plainer)
                                                                      : std::move(finding);
}

}  // namespace

std::optional<Finding> first_finding(const Game& game, const Oracle& oracle) {
  const std::vector<Failure> failures = oracle(game);
  if (failures.empty()) return std::nullopt;
  return Finding{game, failures.front(), identify(game, failures).front()};
}

Finding shrink(Finding finding, const Oracle& oracle, const Deadline& deadline, std::span<const Game> known) {
  Search search(as_wrong_answer(std::move(finding), oracle), oracle, deadline);
  Rng rng(0);
  dismiss_bystanders(search, rng);
  // Planning is random, so one fruitless round does not prove that the next will be.
  for (int fruitless = 0; fruitless < 2 && !search.out_of_time();) {
    cut_tail(search);
    for (const Edit cheap : {drop_invalid, skip_opening, remove_pieces}) repeat(cheap, search);
    const Game before = search.best().game;
    // Planning comes first: where it works, a few runs do what would take the edits thousands.
    replan(search, rng);
    try_related_games(search, known, rng);
    try_padding(search, rng);
    edit_in_place(search);
    try_random_games(search, rng);
    bool progress = search.best().game.commands.size() < before.commands.size() ||
                    search.best().game.start != before.start;
    if (!progress && search.release_blocked_threat()) {
      const Identity held = search.best().identity;
      repeat(drop_journeys, search);
      repeat(remove_pieces, search);
      progress = search.best().identity != held;
    }
    fruitless = progress ? 0 : fruitless + 1;
  }
  return search.best();
}

}  // namespace duckchess
