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
  if (cut != game && !fails_at(cut, after))
    return {Note({"it answers rightly without the commands that come after", "去掉后面的指令，它就答对了"})};

  std::vector<Note> notes;
  Game valid{game.start, {}};
  Board board = Board::of(game);
  for (std::size_t i = 0; i < after; ++i) {
    if (board.play(game.commands[i]) || i + 1 == after) valid.commands.push_back(game.commands[i]);
  }
  if (valid != cut && !fails_at(valid, valid.commands.size()))
    notes.push_back(
        Note({"it answers rightly without the earlier invalid command, which should change nothing",
              "去掉前面那条不合法的指令后它就答对了，而那条指令本不应有任何影响"}));
  notes.emplace_back(
      fails_at(Symmetry{.mirror = true}(cut), after)
          ? Phrase{"it also fails when the game is mirrored, so left and right do not matter",
                   "把对局左右对调后同样出错，因此与左右无关"}
          : Phrase{"it answers rightly when the game is mirrored", "把对局左右对调后，它就答对了"});
  return notes;
}

}  // namespace duckchess
