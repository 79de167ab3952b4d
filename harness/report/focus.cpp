#include "focus.hpp"

#include "words.hpp"

namespace duckchess {
namespace {

/// A rule is given only where the reply breaks it.
Explanation explain_command(const Bug& bug, const Board& before, Command command) {
  const Symptom symptom = bug.failure().symptom;
  if (symptom != Symptom::wrong_answer && symptom != Symptom::none) return just_the_move(before, command);

  const std::vector<Rule>& suspects = bug.identity.suspects;
  Explanation explanation =
      explain(before, command, bug.identity.field, suspects.empty() ? std::nullopt : suspects.front().kind);
  if (bug.identity.field == Field::format)
    explanation.why = say(
        {R"(an answer is exactly "Invalid command", or MOVED;CAPTURED;CHECK;OVER with "yes" or "no" for the flags)",
         "答案必须恰好是“Invalid command”，或者“移动的棋子;被吃的棋子;是否将军;是否结束”，后两项写 yes 或 "
         "no"});
  return explanation;
}

Explanation explain_question(const Failure& failure, const Board& board) {
  const Request asked = failure.request;
  const std::optional<Command> move = failure.probe;
  if (is_of_the_process(failure.symptom))
    return Asks{Ask::gives_check, Ask::is_valid}.has(asked.ask) ? just_the_move(board, asked.command)
                                                                : Explanation{board.position()};

  if (asked.ask == Ask::gives_check) return explain_giving_check(board, asked.command);
  if (asked.ask == Ask::evasions && move && board.allows(*move)) return explain_evasion(board, *move);
  if (move) return explain(board, *move, Field::validity);
  if (asked.ask == Ask::attacks) return explain_attack(board, asked.side, asked.command.from);
  return {board.position()};
}

std::optional<Command> move_taken_back(const Bug& bug) {
  if (bug.identity.after != kind_of(Ask::undo).word) return std::nullopt;
  const Place at = bug.failure().at;
  return followed(bug.script()[at.game], at.request).taken_back();
}

SquareSet squares_that_differ(const Failure& failure) {
  const auto* const expected = std::get_if<Position>(&failure.expected);
  const auto* const actual = std::get_if<Position>(&failure.actual);
  if (expected == nullptr || actual == nullptr) return {};

  SquareSet squares;
  for (const Square square : all_squares) {
    if ((*expected)[square] != (*actual)[square]) squares |= square;
  }
  return squares;
}

}  // namespace

Focus focus_of(const Bug& bug) {
  const Failure& failure = bug.failure();
  Focus focus{.game = game_of(bug.shown), .answers = {}};
  focus.answers = right_answers(focus.game);
  const std::size_t needed = std::min(failure.after.value_or(SIZE_MAX), focus.game.commands.size());
  focus.is_on_a_command = needed > 0 && !failure.in_position() && !failure.lacks_its_command();
  focus.played = focus.is_on_a_command ? needed - 1 : needed;

  const Board board = Board::of(focus.game, focus.played);
  if (focus.is_on_a_command) {
    focus.explanation = explain_command(bug, board, focus.game.commands[focus.played]);
  } else {
    focus.explanation = explain_question(failure, board);
    focus.move = failure.probe ? failure.probe : move_taken_back(bug);
  }

  focus.explanation.mark(squares_that_differ(failure), Mark::differs);
  if (bug.cause) {
    focus.explanation.mark(bug.cause->needed, Mark::needed);
    focus.explanation.mark(bug.cause->legs, Mark::leg);
    focus.explanation.mark(bug.cause->tested, Mark::tested);
  }
  return focus;
}

std::string length_of(const Bug& bug) {
  const CaseSize whole = bug.shrunk_from.value_or(CaseSize{});
  std::size_t length = request_count(bug.script());
  std::size_t before = whole.requests;
  Noun noun = Noun::request;
  if (bug.reads_as_a_game()) {
    length -= 1;  // Its `position`.
    before = whole.commands;
    noun = Noun::command;
  }

  std::string text = counted(length, noun);
  if (bug.script().size() > 1) text = comma_list(std::array{counted(bug.script().size(), Noun::game), text});
  if (before > length) text += say({", shrunk from {0}", "，由 {0} 条缩减而来"}, grouped(before));
  return bug.ran_out_of_time ? text + say({" when the time for shrinking ran out", "，缩减时间已用完"})
                             : text;
}

}  // namespace duckchess
