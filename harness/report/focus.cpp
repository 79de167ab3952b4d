#include "focus.hpp"

#include "words.hpp"

namespace duckchess {

Focus focus_of(const Finding& finding) {
  const Game& game = finding.game;
  const std::size_t played = finding.failure.after.value_or(game.commands.size());
  if (played == 0 || finding.failure.in_position) {
    const Board board = Board::of(game, played);
    const std::optional<Command> move = finding.failure.probe;
    return {right_answers(game), std::nullopt,
            move ? explain(board, *move, Field::validity) : Explanation{board.position()}};
  }
  const std::vector<Rule>& suspects = finding.identity.suspects;
  // No rule explains a crash or a timeout, so for those it only says what the command does.
  const bool about_answer = finding.failure.symptom <= Symptom::wrong_answer;
  Focus focus{right_answers(game), played - 1,
              explain(Board::of(game, played - 1), game.commands[played - 1],
                      about_answer ? finding.identity.field : Field::captured,
                      suspects.empty() ? std::nullopt : suspects.front().kind)};
  if (finding.identity.field == Field::format) {
    focus.explanation.why =
        R"(an answer is exactly "Invalid command", or MOVED;CAPTURED;CHECK;OVER with "yes" or "no" for the flags)";
  }
  return focus;
}

std::string length_of(const Bug& bug) {
  const std::size_t length = bug.finding.game.commands.size();
  std::string text = counted(length, "command");
  if (bug.shrunk_from > length) text += ", shrunk from " + grouped(*bug.shrunk_from);
  return bug.cut_short ? text + " when time ran out" : text;
}

}  // namespace duckchess
