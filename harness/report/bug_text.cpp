// One bug, as the terminal shows it.
#include <fmt/format.h>

#include <algorithm>

#include "duckchess/text.hpp"
#include "focus.hpp"
#include "labels.hpp"
#include "marked_values.hpp"
#include "script_text.hpp"
#include "words.hpp"

namespace duckchess {
namespace {

std::string board_text(const Explanation& explanation, Colour colour) {
  constexpr std::array brackets{"  ", "<>", "**", "()", "##", "{}", "!!", "??", "[]", "~~"};

  std::vector<std::string> legend{to_move_text(explanation.before), say({"red is upper case", "大写是红方"}),
                                  ""};
  for (std::size_t mark = brackets.size(); mark-- > 1;) {
    if (std::ranges::count(explanation.marks, static_cast<Mark>(mark)) == 0) continue;
    legend.push_back(
        fmt::format("{} {} {}", brackets[mark][0], brackets[mark][1], name_of(static_cast<Mark>(mark))));
  }
  legend.resize(std::max<std::size_t>(legend.size(), rows));

  std::string text;
  for (int x = rows - 1; x >= 0; --x) {
    std::string row = fmt::format("    {} ", x);
    for (int y = 0; y < columns; ++y) {
      const Piece piece = explanation.before[{x, y}];
      const Mark mark = explanation.marks[Square(x, y).index()];
      const std::string_view pair = brackets[static_cast<int>(mark)];
      const Colour marked = mark == Mark::none ? Colour::off : colour;
      row += inked(pair.substr(0, 1), Ink::yellow, marked) +
             inked(std::string(1, letter(piece)), piece.is(Side::red) ? Ink::red : Ink::blue,
                   piece ? colour : Colour::off) +
             inked(pair.substr(1), Ink::yellow, marked);
    }
    row += "   " + legend[rows - 1 - x];
    text += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
  }
  return text + "       0  1  2  3  4  5  6  7  8\n";
}

/// A game that was saved is cut to the commands near the one that matters.
std::string game_text(const Focus& focus, bool whole, Colour colour) {
  constexpr std::size_t shown = 24;
  const Game& game = focus.game;
  const std::size_t first = whole ? 0 : focus.played - std::min(focus.played, shown);
  const std::size_t last = whole ? game.commands.size() : std::min(game.commands.size(), focus.played + 3);
  std::string text = game.start ? labelled({"start", "开局"}, to_fen(*game.start)) : "";
  if (first > 0)
    text += say({"       ({0} before)\n", "       （前面还有 {0}）\n"}, counted(first, Noun::command));
  for (std::size_t i = first; i < last; ++i) {
    const std::string line =
        fmt::format("{:>5}  {}   {}", i + 1, to_string(game.commands[i]), to_string(focus.answers[i]));
    text += i == focus.index() ? inked(">" + line, Ink::bold, colour) + '\n' : " " + line + '\n';
  }
  if (last < game.commands.size())
    text += say({"       ({0} after)\n", "       （后面还有 {0}）\n"},
                counted(game.commands.size() - last, Noun::command));
  return text;
}

/// The line above the board.
std::string moment_text(const Bug& bug, const Focus& focus) {
  if (!bug.reads_as_a_game())
    return say({"\n  When the marked request is asked:\n\n", "\n  发出所标的请求时：\n\n"});
  if (focus.is_on_a_command)
    return say({"\n  Before command {0}:\n\n", "\n  第 {0} 条指令之前：\n\n"}, focus.played + 1);
  if (focus.game.commands.empty())
    return say({"  There are no commands. The start:\n\n", "  没有任何指令。开局如下：\n\n"});
  if (bug.failure().lacks_its_command())
    return say({"\n  The command at fault is not known. After the last:\n\n",
                "\n  不知道是哪条指令引起的。最后一条之后：\n\n"});
  return say({"\n  At the start:\n\n", "\n  开局时：\n\n"});
}

std::string other_wrong_fields(const Failure& failure) {
  if (!is_readable_answer(failure)) return "";
  std::string others;
  for (const Field other :
       differing_fields(std::get<Answer>(failure.expected), std::get<Answer>(failure.actual))) {
    if (other != failure.field) others += say({" (also wrong: {0})", "（另有错误：{0}）"}, name_of(other));
  }
  return others;
}

/// A line that points at the wrong part of the value above it, unless that says nothing.
std::string pointer_text(const Failure& failure, const MarkedText& actual, Colour colour) {
  const bool names_a_field = failure.field != Field::none;
  const bool is_a_part = !actual.before.empty() || !actual.after.empty();
  if (!names_a_field && !(is_a_part && is_ascii(actual.before + actual.marked))) return "";

  std::string pointer(std::max<std::size_t>(actual.marked.size(), 1), '^');
  if (names_a_field) pointer += " " + std::string(name_of(failure.field));
  return std::string(labelled_from + actual.before.size(), ' ') + inked(pointer, Ink::red, colour) +
         other_wrong_fields(failure) + '\n';
}

std::string values_text(const Failure& failure, const Focus& focus, Colour colour) {
  constexpr Phrase actual_label{"actual", "实际输出"};
  if (failure.expected == Shown{}) {
    if (failure.actual != Shown{}) return labelled(actual_label, to_string(failure.actual));
    const bool shows_the_answer = failure.symptom == Symptom::none && focus.is_on_a_command;
    return shows_the_answer ? labelled({"answer", "答案"}, to_string(focus.answers[focus.played])) : "";
  }

  auto [expected, actual] = marked_values(failure);
  if (actual.whole().empty()) actual.marked = say({"(an empty line)", "（空行）"});
  const bool is_old = failure.symptom == Symptom::unlike_baseline;
  return labelled(is_old ? Phrase{"baseline", "基准版本"} : Phrase{"expected", "正确答案"},
                  expected.whole()) +
         labelled(actual_label, actual.whole()) + pointer_text(failure, actual, colour);
}

std::string focus_text(const Bug& bug, Colour colour) {
  const Failure& failure = bug.failure();
  const Focus focus = focus_of(bug);
  std::string text = bug.reads_as_a_game() ? game_text(focus, bug.file.empty(), colour) : script_text(bug);
  text += moment_text(bug, focus) + board_text(focus.explanation, colour) + '\n';

  if (failure.in_position() && !std::holds_alternative<Position>(failure.expected))
    text += labelled({"position", "局面"}, to_fen(focus.explanation.before));
  if (failure.request.ask == Ask::act)
    text += labelled({"action", "操作"}, printable(name_of(failure.request.action)));
  if (focus.move) text += labelled({"move", "着法"}, to_string(*focus.move));
  return text + values_text(failure, focus, colour) + labelled({"why", "原因"}, focus.explanation.why);
}

std::string cause_text(const Bug& bug) {
  if (!bug.cause) return "";
  const std::string text = labelled({"mistake", "错因"}, bug.cause->mistake.text()) +
                           labelled({"evidence", "依据"}, bug.cause->evidence.text());
  return text.empty() ? "" : text + '\n';
}

std::string process_text(const Failure& failure) {
  std::string text = labelled({"detail", "详情"}, to_string(failure.details));
  text += labelled(failure.lines.size() == 1 ? Phrase{"line", "代码行"} : Phrase{"lines", "代码行"},
                   comma_list(failure.lines));
  text += labelled({"signal", "信号"}, failure.signal);
  text += labelled({"stack", "调用栈"}, stack_lines(failure.stack));
  return text + labelled({"in", "程序"}, printable(subject_of(failure)));
}

std::string files_text(const Bug& bug) {
  std::string text = labelled({"file", "文件"}, printable(bug.file));
  text += labelled({"log", "日志"}, printable(bug.log_file));
  text += labelled({"reproduce", "重现"}, shell_words(bug.reproduce));
  text += labelled({"perft", "计数"}, shell_words(bug.perft_line));
  return text + labelled({"debug", "调试"}, shell_words(bug.debug));
}

std::string also_text(const Bug& other) {
  const std::string where =
      other.file.empty() ? format_commands(game_of(other.shown).commands) : printable(other.file);
  return labelled({"also", "另见"},
                  say({"{0} ({1})\n{2}", "{0}（{1}）\n{2}"}, title(other.identity), length_of(other), where));
}

}  // namespace

std::string bug_text(const Bug& bug, Colour colour) {
  const Failure& failure = bug.failure();
  if (failure.symptom == Symptom::none) return focus_text(bug, colour);

  std::string text = inked(printable(title(bug.identity)), Ink::bold, colour);
  text += say({" ({0})\n\n", "（{0}）\n\n"}, length_of(bug)) + cause_text(bug);
  text += failure.is_placed ? focus_text(bug, colour) : script_text(bug) + '\n';
  text += process_text(failure);
  for (const Note& note : bug.notes) text += labelled({"note", "备注"}, note.text());
  text += files_text(bug);
  for (const Bug& other : bug.also) text += also_text(other);
  return text;
}

}  // namespace duckchess
