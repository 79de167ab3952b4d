#include "focus.hpp"

#include "words.hpp"

namespace duckchess {

Focus focus_of(const Bug& bug) {
  const Finding& finding = bug.finding;
  const Game& game = finding.game;
  const std::size_t played = finding.failure.after.value_or(game.commands.size());
  if (played == 0 || finding.failure.in_position() || finding.failure.lacks_its_command()) {
    const Board board = Board::of(game, played);
    const std::optional<Command> move = finding.failure.probe;
    const Request asked = finding.failure.request;
    if (asked.ask == Ask::gives_check)
      return {right_answers(game), std::nullopt, explain_giving_check(board, asked.command)};
    if (asked.ask == Ask::evasions && move && board.allows(*move))
      return {right_answers(game), std::nullopt, explain_evasion(board, *move)};
    if (asked.ask == Ask::attacks && !move)
      return {right_answers(game), std::nullopt, explain_attack(board, asked.side, asked.command.from)};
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
    focus.explanation.why = say(
        {R"(an answer is exactly "Invalid command", or MOVED;CAPTURED;CHECK;OVER with "yes" or "no" for the flags)",
         "答案必须恰好是“Invalid command”，或者“移动的棋子;被吃的棋子;是否将军;是否结束”，后两项写 yes 或 "
         "no"});
  }
  const Cause cause = bug.cause.value_or(Cause{});
  for (const auto& [squares, mark] :
       {std::pair(cause.needed, Mark::needed), {cause.legs, Mark::leg}, {cause.tested, Mark::tested}}) {
    for (const Square square : squares)
      focus.explanation.marks[square.index()] = std::max(focus.explanation.marks[square.index()], mark);
  }
  return focus;
}

std::string length_of(const Bug& bug) {
  const bool is_script = !bug.script.empty();
  const std::size_t length = is_script ? request_count(bug.script) : bug.finding.game.commands.size();
  std::string text = counted(length, is_script ? Noun::request : Noun::command);
  if (bug.script.size() > 1) text = comma_list(std::array{counted(bug.script.size(), Noun::game), text});
  if (bug.shrunk_from > length)
    text += say({", shrunk from {0}", "，由 {0} 条缩减而来"}, grouped(*bug.shrunk_from));
  return bug.cut_short ? text + say({" when the time for shrinking ran out", "，缩减时间已用完"}) : text;
}

}  // namespace duckchess
