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
  const Game cut = cut_after(game, after);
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

}  // namespace duckchess
