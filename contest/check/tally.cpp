#include "tally.hpp"

#include <algorithm>

#include "diagnose/edited_rules.hpp"
#include "games/coverage/reachable.hpp"

namespace duckchess {

void Tally::count(const Game& game, const Run& run) {
  ++games_;
  commands_ += game.commands.size();
  lengths_.set(game.commands.size());
  std::size_t answered = run.answers.size();
  for (const Failure& failure : run.failures) {
    if (failure.field == Field::validity || failure.field == Field::over)
      answered = std::min(answered, failure.after.value());
  }
  // To be right on the empty game, a program need not have started.
  if (answered > 0 || (run.failures.empty() && coverage_.covered() > 0))
    coverage_.add(cut_after(game, answered));
}

void Tally::add_to(Result& result) const {
  result.counts = {{Count::games, games_},
                   {Count::commands, commands_},
                   {Count::features_covered, coverage_.covered()},
                   {Count::features_reachable, reachable_features().size()},
                   {Count::lengths, lengths_.count()},
                   {Count::tests_passed, std::ranges::count(passed_, std::optional(true))},
                   {Count::tests, passed_.size()}};
  if (result.bugs.empty() && result.work.finished() && !lengths_.all())
    result.notes.push_back(
        Note({"there was time for games of {0} of the {1} possible lengths; --time gives it more",
              "对局长度共有 {1} 种，这次只来得及试 {0} 种；可用 --time 加长时间"},
             lengths_.count(), lengths_.size()));
}

}  // namespace duckchess
