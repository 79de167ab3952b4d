#include "shrinker.hpp"

#include <algorithm>
#include <array>

#include "edits.hpp"
#include "replanning.hpp"

namespace duckchess {
namespace {

template <Edit Propose>
void repeat(Search& search) {
  const Offer offer = [&](const Game& candidate) {
    return search.out_of_time() || search.improves(candidate);
  };
  while (!search.out_of_time() && Propose(search.core(), offer)) {
  }
}

/// This is a binary search where the failure does not say when it happened, or needs a very long tail.
void cut_tail(Search& search) {
  const Game whole = search.best().game;
  const std::optional<std::size_t> after = search.best().failure.after;
  if (after &&
      (search.improves_whole(search.core()) || whole.commands.size() - *after <= contest_command_limit))
    return;
  if (after && !search.improves_whole({whole.start, {whole.commands.begin(), whole.commands.end() - 1}}))
    return;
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

// Cheap cuts come first, and then planning: where it works, a few runs do what would take the edits
// thousands.
//
// A tactic offers games to Search::improves(). One that only edits the game belongs in edits.cpp, as an Edit,
// and RapidCheck then uses it too. `scripts/bench` prints the runs and gains of each. Keep a new one only if
// some game ends up shorter.
constexpr auto tactics = std::to_array<Tactic>({
    {"cut-tail", cut_tail},
    {"drop-invalid", repeat<drop_invalid>},
    {"skip-opening", repeat<skip_opening>},
    {"remove-pieces", repeat<remove_pieces>},
    {"one-command", try_single_commands},
    {"replan", replan},
    {"related-games", try_related_games},
    {"like-threats", try_like_threats},
    {"captures", replan_captures},
    {"padding", try_padding},
    {"drop-journeys", repeat<drop_journeys>},
    {"take-shortcuts", repeat<take_shortcuts>},
    {"drop-moves", repeat<drop_moves>},
});

void try_tactic(const Tactic& tactic, Search& search, TacticRecord& record) {
  const Game before = search.best().game;
  const std::size_t runs = search.runs();
  tactic.run(search);
  if (search.best().failure.after) cut_tail(search);  // The failure may now come earlier.
  const Game& after = search.best().game;
  record.runs += search.runs() - runs;
  record.gains += after != before ? 1 : 0;
  record.commands_removed += before.commands.size() - std::min(before.commands.size(), after.commands.size());
}

}  // namespace

std::span<const Tactic> all_tactics() { return tactics; }

std::span<const Tactic> only_tactic(std::string_view name) {
  return {&tactics.at(
              static_cast<std::size_t>(std::ranges::find(tactics, name, &Tactic::name) - tactics.begin())),
          1};
}

Finding shrink(Finding finding, const GameOracle& oracle, const ShrinkOptions& options) {
  constexpr std::size_t shortest_worth_a_word = 4;
  constexpr int most_fruitless = 2;  // Planning is random, so one fruitless round proves little.
  Search search(std::move(finding), oracle, options.out_of_time);
  TacticRecord unwanted;
  bool settled = false;  // Whether a whole round has gone by without a shorter game.
  for (int fruitless = 0; fruitless < most_fruitless && !search.out_of_time();) {
    const Game before = search.best().game;
    for (const Tactic& tactic : options.tactics) {
      if (!search.out_of_time())
        try_tactic(tactic, search, options.records != nullptr ? (*options.records)[tactic.name] : unwanted);
    }
    const Game& after = search.best().game;
    fruitless =
        after.commands.size() < before.commands.size() || after.start != before.start ? 0 : fruitless + 1;
    settled = (fruitless > 0 && (settled || !search.out_of_time())) ||
              after.commands.size() <= shortest_worth_a_word;
  }
  if (options.still_gaining != nullptr) *options.still_gaining = search.out_of_time() && !settled;
  return search.best();
}

}  // namespace duckchess
