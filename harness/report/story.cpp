#include "story.hpp"

#include "lockstep/runner.hpp"

namespace duckchess {

Story story_of(const Finding& finding) {
  const Game& game = finding.game;
  const std::size_t played = finding.failure.after.value_or(game.commands.size());
  if (played == 0) return {right_answers(game), std::nullopt, {Board::of(game).position()}};
  const std::vector<Rule>& suspects = finding.identity.suspects;
  return {right_answers(game), played - 1,
          explain(Board::of(game, played - 1), game.commands[played - 1], finding.identity.field,
                  suspects.empty() ? std::nullopt : suspects.front().kind)};
}

std::string length_of(const Bug& bug) {
  const std::size_t length = bug.finding.game.commands.size();
  if (bug.shrunk_from.value_or(0) <= length) return counted(length, "command");
  return counted(length, "command") + ", shrunk from " + std::to_string(bug.shrunk_from.value_or(0));
}

}  // namespace duckchess
