#include "what_matters.hpp"

#include <algorithm>

#include "rules/symmetry.hpp"

namespace duckchess {

std::vector<Note> what_matters(const Finding& finding, const Oracle& oracle) {
  const Game& game = finding.game;
  const std::size_t after = finding.failure.after.value_or(0);
  const auto fails_at = [&](const Game& changed, std::size_t place) {
    return std::ranges::any_of(oracle(changed), [&](const Failure& other) {
      return other.after == place && other.field == finding.failure.field;
    });
  };
  Game cut = game;
  cut.commands.resize(after);
  if (cut != game && !fails_at(cut, after)) return {{About::needs_later_commands}};

  std::vector<Note> notes;
  Game valid{game.start, {}};
  Board board = Board::of(game);
  for (std::size_t i = 0; i < after; ++i) {
    if (board.play(game.commands[i]) || i + 1 == after) valid.commands.push_back(game.commands[i]);
  }
  if (valid != cut && !fails_at(valid, valid.commands.size()))
    notes.push_back({About::needs_invalid_command});
  notes.push_back(
      {fails_at(Symmetry{.mirror = true}(cut), after) ? About::mirror_fails_too : About::mirror_passes});
  return notes;
}

std::size_t commands_needed(const Finding& finding, const Oracle& oracle) {
  std::size_t low = 0;
  for (std::size_t high = finding.game.commands.size(); low < high;) {
    Game prefix = finding.game;
    prefix.commands.resize(low + (high - low) / 2);
    if (std::ranges::any_of(identify(prefix, oracle(prefix)),
                            [&](const Identity& other) { return finding.identity.covers(other); })) {
      high = prefix.commands.size();
    } else {
      low = prefix.commands.size() + 1;
    }
  }
  return low;
}

Finding as_wrong_answer(Finding finding, const Oracle& oracle) {
  if (!finding.failure.probe || !finding.failure.after) return finding;
  Game probed = finding.game;
  probed.commands.resize(*finding.failure.after);
  probed.commands.push_back(*finding.failure.probe);
  std::optional<Finding> plainer = first_finding(probed, oracle);
  return plainer && plainer->failure.symptom == Symptom::wrong_answer ? std::move(*plainer)
                                                                      : std::move(finding);
}

}  // namespace duckchess
