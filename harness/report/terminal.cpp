#include "terminal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "duckchess/text.hpp"
#include "focus.hpp"
#include "games/coverage/reachable.hpp"
#include "script_text.hpp"
#include "support/text/unicode.hpp"
#include "verdict.hpp"
#include "words.hpp"

namespace duckchess {
namespace {

enum class Ink : std::uint8_t { bold = 1, red = 31, green = 32, yellow = 33, blue = 94 };

std::string inked(std::string_view text, Ink ink, Colour colour) {
  return colour == Colour::on ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text)
                              : std::string(text);
}

std::string with_label(std::string_view label, std::string_view text) {
  std::string lines;
  const std::string safe = printable_lines(text);
  for (std::string_view rest = safe; !rest.empty(); label = "")
    lines += fmt::format("  {:<10} {}\n", label, take_line(rest));
  return lines;
}

std::string labelled(Phrase label, std::string_view text) { return with_label(label.text(), text); }

std::string board_text(const Explanation& explanation, Colour colour) {
  constexpr std::array brackets{"  ", "<>", "**", "()", "##", "{}", "!!", "??", "[]"};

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
std::string game_text(const Game& game, const Focus& focus, bool whole, Colour colour) {
  constexpr std::size_t shown = 24;
  const std::size_t centre = focus.index.value_or(game.commands.size());
  const std::size_t first = whole ? 0 : centre - std::min(centre, shown);
  const std::size_t last = whole ? game.commands.size() : std::min(game.commands.size(), centre + 3);
  std::string text = game.start ? labelled({"start", "开局"}, to_fen(*game.start)) : "";
  if (first > 0)
    text += say({"       ({0} before)\n", "       （前面还有 {0}）\n"}, counted(first, Noun::command));
  for (std::size_t i = first; i < last; ++i) {
    const std::string line =
        fmt::format("{:>5}  {}   {}", i + 1, to_string(game.commands[i]), to_string(focus.answers[i]));
    text += i == focus.index ? inked(">" + line, Ink::bold, colour) + '\n' : " " + line + '\n';
  }
  if (last < game.commands.size())
    text += say({"       ({0} after)\n", "       （后面还有 {0}）\n"},
                counted(game.commands.size() - last, Noun::command));
  return text;
}

/// Both answers, and a line that points at the field. Any other that is wrong is named.
std::string answers_text(const Failure& failure, Field field, Colour colour) {
  std::string actual = printable(to_string(failure.actual), 120);
  if (actual.empty()) actual = say({"(an empty line)", "（空行）"});
  const bool is_old = failure.symptom == Symptom::unlike_baseline;
  std::string text = labelled(is_old ? Phrase{"baseline", "基准版本"} : Phrase{"expected", "正确答案"},
                              to_string(failure.expected)) +
                     labelled({"actual", "实际输出"}, actual);
  if (field == Field::none) return text;
  std::string others;
  for (const Field other : is_readable_answer(failure) ? differing_fields(std::get<Answer>(failure.expected),
                                                                          std::get<Answer>(failure.actual))
                                                       : std::vector<Field>{})
    others += other == field ? "" : say({" (also wrong: {0})", "（另有错误：{0}）"}, name_of(other));
  std::size_t start = 0;
  for (int skipped = static_cast<int>(Field::moved); skipped < static_cast<int>(field); ++skipped)
    start = actual.find(';', start) + 1;
  const std::size_t end =
      field >= Field::moved ? std::min(actual.find(';', start), actual.size()) : actual.size();
  return text + std::string(13 + start, ' ') +
         inked(std::string(std::max<std::size_t>(end - start, 1), '^') + " " + std::string(name_of(field)),
               Ink::red, colour) +
         others + '\n';
}

std::string focus_text(const Bug& bug, Colour colour) {
  const Finding& finding = bug.finding;
  const Focus focus = focus_of(bug);
  std::string text =
      bug.script.empty() ? game_text(finding.game, focus, bug.file.empty(), colour) : script_text(bug);
  const Failure& failure = finding.failure;
  if (!bug.script.empty()) {
    text += say({"\n  When the marked request is asked:\n\n", "\n  发出所标的请求时：\n\n"});
  } else if (focus.index) {
    text += say({"\n  Before command {0}:\n\n", "\n  第 {0} 条指令之前：\n\n"}, *focus.index + 1);
  } else if (failure.lacks_its_command() && !finding.game.commands.empty()) {
    text += say({"\n  The command at fault is not known. After the last:\n\n",
                 "\n  不知道是哪条指令引起的。最后一条之后：\n\n"});
  } else if (failure.after > 0) {
    text += say({"\n  After command {0}:\n\n", "\n  第 {0} 条指令之后：\n\n"}, *failure.after);
  } else {
    text += finding.game.commands.empty()
                ? say({"  There are no commands. The start:\n\n", "  没有任何指令。开局如下：\n\n"})
                : say({"\n  At the start:\n\n", "\n  开局时：\n\n"});
  }
  text += board_text(focus.explanation, colour) + '\n';
  if (failure.in_position()) {
    text += labelled({"position", "局面"}, to_fen(focus.explanation.before));
    if (failure.request.ask == Ask::act)
      text += labelled({"action", "操作"}, printable(name_of(failure.request.action)));
    if (failure.probe) text += labelled({"move", "着法"}, to_string(*failure.probe));
    text += labelled({"why", "原因"}, focus.explanation.why);
    return failure.expected == Shown{} ? text : text + answers_text(failure, Field::none, colour);
  }
  if (failure.expected != Shown{}) {
    text += answers_text(failure, finding.identity.field, colour);
  } else if (focus.index && failure.actual != Shown{}) {
    text += labelled({"actual", "实际输出"}, to_string(failure.actual));
  } else if (focus.index) {
    text += labelled({"answer", "答案"}, to_string(focus.answers[*focus.index]));
  }
  return text + labelled(finding.failure.symptom <= Symptom::wrong_answer ? Phrase{"why", "原因"}
                                                                          : Phrase{"command", "说明"},
                         focus.explanation.why);
}

std::string targets_text(const std::vector<TargetWork>& targets) {
  constexpr std::string_view row = "{:<16}{:>10}{:>12}{:>14}{:>10}\n";
  std::string lines = fmt::format(row, "", say({"replayed", "重放"}), say({"new inputs", "新输入"}),
                                  say({"commands", "指令"}), say({"seconds", "秒"}));
  for (const TargetWork& target : targets) {
    lines += fmt::format(row, target.name, grouped(target.replayed), grouped(target.new_inputs),
                         grouped(target.commands), fmt::format("{:.1f}", target.seconds_on_new));
  }
  return targets.empty() ? "" : labelled({"targets", "测试目标"}, lines);
}

/// What a run has reached of an engine.
std::string reach_text(const Result& result) {
  constexpr std::size_t width = 90;
  std::string asked;
  for (const auto& [name, count] : result.asked) {
    const bool is_full = asked.size() - (asked.rfind('\n') + 1) > width - 20;
    asked += (asked.empty() ? "" : (is_full ? ",\n" : ", ")) + printable(name) + ' ' + grouped(count);
  }
  std::string reached;
  if (const auto lines = result.counts.find(Count::lines); lines != result.counts.end())
    reached = say({"at least {0} of the engine's own code: {1} of the {2} lines where a block begins\n",
                   "引擎自己的代码至少到达了 {0}：{2} 个基本块起始行中的 {1} 行\n"},
                  percent(result.counts.at(Count::lines_reached), lines->second),
                  grouped(result.counts.at(Count::lines_reached)), grouped(lines->second));
  if (result.counts.contains(Count::hashes))
    reached += say({"{0} different positions, with no two hashes alike", "{0} 个不同的局面，哈希值两两不同"},
                   grouped(result.counts.at(Count::hashes)));
  return labelled({"asked", "请求次数"}, asked) + labelled({"reached", "已到达"}, reached);
}

/// A row for each program, and a numbered column for each heading.
std::string table_text(const Report& report, const std::vector<std::string>& headings,
                       const std::function<char(const Result&, std::size_t column)>& mark) {
  const std::size_t cell = std::to_string(headings.size()).size() + (headings.size() < 10 ? 2 : 1);
  std::size_t width = 7;
  for (const Result& result : report.results)
    width = std::max(width, fmt::formatted_size("{}", printable(result.name)));
  std::string text =
      fmt::format("\n{:<{}}  {:<10}", say({"program", "程序"}), width, say({"verdict", "结果"}));
  for (std::size_t i = 0; i < headings.size(); ++i) text += fmt::format("{:>{}}", i + 1, cell);
  for (const Result& result : report.results) {
    text += fmt::format("\n{:<{}}  {:<10}", printable(result.name), width, name_of(verdict(result)));
    for (std::size_t i = 0; i < headings.size(); ++i) text += fmt::format("{:>{}}", mark(result, i), cell);
    if (!result.tests.empty())
      text += fmt::format("   {}/{}", std::ranges::count(result.tests, Symptom::none, &TestMark::symptom),
                          result.tests.size());
  }
  text += "\n\n";
  for (std::size_t i = 0; i < headings.size(); ++i) {
    if (headings[i] != fmt::format("{:03}", i + 1))
      text += fmt::format("{:>3}  {}\n", i + 1, printable(headings[i]));
  }
  return text;
}

std::string bugs_table(const Report& report) {
  std::vector<std::string> titles;
  for (const Result& result : report.results) {
    for (const Bug& bug : result.bugs) {
      if (std::ranges::count(titles, title(bug.finding.identity)) == 0)
        titles.push_back(title(bug.finding.identity));
    }
  }
  return table_text(report, titles, [&](const Result& result, std::size_t column) {
    if (!was_run(result) && result.bugs.empty()) return '-';
    return std::ranges::any_of(result.bugs,
                               [&](const Bug& bug) { return title(bug.finding.identity) == titles[column]; })
               ? 'X'
               : '.';
  });
}

/// Empty unless the programs were run on fixed tests.
std::string tests_table(const Report& report) {
  std::vector<std::string> names;
  for (const Result& result : report.results) {
    for (std::size_t i = names.size(); i < result.tests.size(); ++i) names.push_back(result.tests[i].name);
  }
  const auto mark = [](const Result& result, std::size_t column) {
    return column < result.tests.size() ? letter_of(result.tests[column]) : '-';
  };
  return names.empty() ? "" : table_text(report, names, mark) + marks_legend() + '\n';
}

}  // namespace

std::string bug_text(const Bug& bug, Colour colour) {
  const Failure& failure = bug.finding.failure;
  if (failure.symptom == Symptom::none) return focus_text(bug, colour);
  std::string text = inked(printable(title(bug.finding.identity)), Ink::bold, colour);
  text += bug.has_game || !bug.script.empty() ? say({" ({0})\n\n", "（{0}）\n\n"}, length_of(bug)) : "\n\n";
  if (bug.cause) {
    const std::string lead = labelled({"mistake", "错因"}, bug.cause->mistake.text()) +
                             labelled({"evidence", "依据"}, bug.cause->evidence.text());
    text += lead.empty() ? "" : lead + '\n';
  }
  if (bug.has_game) text += focus_text(bug, colour);
  if (!bug.has_game && !bug.script.empty()) text += script_text(bug) + '\n';
  text += labelled({"detail", "详情"}, to_string(failure.details));
  if (!failure.lines.empty())
    text += labelled(failure.lines.size() == 1 ? Phrase{"line", "代码行"} : Phrase{"lines", "代码行"},
                     fmt::format("{}", fmt::join(failure.lines, ", ")));
  text += labelled({"signal", "信号"}, failure.signal) +
          labelled({"stack", "调用栈"}, stack_lines(failure.stack));
  text += labelled({"in", "程序"}, printable(subject_of(failure)));
  for (const Note& note : bug.notes) text += labelled({"note", "备注"}, note.text());
  text +=
      labelled({"file", "文件"}, printable(bug.file)) + labelled({"log", "日志"}, printable(bug.log_file));
  text += labelled({"reproduce", "重现"}, shell_words(bug.reproduce)) +
          labelled({"perft", "计数"}, shell_words(bug.count)) +
          labelled({"debug", "调试"}, shell_words(bug.debug));
  for (const Bug& other : bug.also) {
    text += labelled(
        {"also", "另见"},
        say({"{0} ({1})\n{2}", "{0}（{1}）\n{2}"}, title(other.finding.identity), length_of(other),
            other.file.empty() ? format_commands(other.finding.game.commands) : printable(other.file)));
  }
  return text;
}

std::string result_text(const Result& result, Colour colour, std::set<std::string>* told) {
  std::string text;
  for (std::size_t i = 0; i < result.bugs.size(); ++i) {
    if (told != nullptr && !told->insert(gist_of(result.bugs[i])).second) continue;
    text += say({"\n{0}: bug {1} of {2}: {3}\n", "\n{0}：第 {1} 个错误（共 {2} 个）：{3}\n"},
                printable(result.name), i + 1, result.bugs.size(), bug_text(result.bugs[i], colour));
  }
  return text + verdict_text(result, colour);
}

std::string suite_text(std::size_t games, const std::string& place, std::uint64_t commands,
                       const Coverage& coverage) {
  return say({"{0} in {1}: {2}, {3} rule coverage\n", "已向 {1} 写入 {0}：{2}，规则覆盖率 {3}\n"},
             counted(games, Noun::game), printable(place), counted(commands, Noun::command),
             percent(coverage.covered(), reachable_features().size()));
}

std::string verdict_text(const Result& result, Colour colour) {
  std::string word(name_of(verdict(result)));
  constexpr std::array inks{Ink::green, Ink::red, Ink::yellow, Ink::red, Ink::yellow};
  const Ink ink = inks.at(static_cast<std::size_t>(verdict(result)));
  for (char& each : word) each = each >= 'a' && each <= 'z' ? static_cast<char>(each - 'a' + 'A') : each;
  std::string text = say({"{0} {1}: {2}\n", "{0} {1}：{2}\n"}, inked(word, ink, colour),
                         printable(result.name), printable_lines(outcome(result)));
  for (std::size_t i = 0; i < result.bugs.size(); ++i)
    text += with_label(say({"bug {0}", "错误 {0}"}, i + 1), gist_of(result.bugs[i]));
  if (result.bugs.empty()) text += targets_text(result.targets) + reach_text(result);
  for (const std::string& note : notes(result)) text += labelled({"note", "备注"}, note);
  return text;
}

std::string gist_of(const Bug& bug) {
  const std::string mistake = bug.cause ? bug.cause->mistake.text() : "";
  return mistake.empty() ? title(bug.finding.identity) : mistake.substr(0, mistake.find('\n'));
}

std::string tested_text(const Tested& tested) {
  std::string lines = fmt::format("duckchess {}", tested.version);
  if (!tested.commit.empty()) lines += say({", on commit {0}", "，提交 {0}"}, tested.commit);
  if (tested.contest_material) lines += say({", with --material contest", "，使用了 --material contest"});
  for (const Tested::Implementation& each : tested.implementations) {
    lines += '\n' + (each.members.empty()
                         ? say({"{0}, with no optional member", "{0}，没有可选成员"}, each.name)
                         : say({"{0}, with {1}", "{0}，支持 {1}"}, each.name, comma_list(each.members)));
  }
  return labelled({"tested", "测试对象"}, lines);
}

std::string closing_text(const Report& report, Colour colour) {
  std::string text = report.tested ? tested_text(*report.tested) : "";
  for (const Note& note : report.notes) text += say({"NOTE ", "注意 "}) + printable(note.text()) + '\n';
  text += tests_table(report);
  if (report.results.size() < 2) return text;
  return text + (report.command == "check" ? bugs_table(report) : "") + '\n' +
         inked(totals(report), Ink::bold, colour) + '\n';
}

std::string coverage_text(const Coverage& coverage, std::size_t most_named) {
  const auto row = [](std::string_view name, std::size_t covered, std::size_t reachable) {
    return fmt::format("{:<16}{:>8}{:>11}{:>8}\n", name, covered, reachable, percent(covered, reachable));
  };
  std::string table = fmt::format("{:<16}{:>8}{:>11}\n", say({"family", "类别"}), say({"covered", "已覆盖"}),
                                  say({"reachable", "可达"}));
  std::string missing;
  for (const Coverage::FamilyCount& tally : coverage.by_family()) {
    table += row(info(tally.family).name, tally.reachable - tally.missing.size(), tally.reachable);
    const std::size_t named = std::min(most_named, tally.missing.size());
    for (std::size_t i = 0; i < named; ++i) missing += "  " + describe(tally.missing[i]) + '\n';
    if (named < tally.missing.size())
      missing += say({"  {0}: and {1} more\n", "  {0}：还有 {1} 项\n"}, info(tally.family).name,
                     tally.missing.size() - named);
  }
  return (missing.empty() ? "" : say({"Missing:\n", "未覆盖：\n"}) + missing + '\n') + table +
         row(say({"all", "合计"}), coverage.covered(), reachable_features().size());
}

}  // namespace duckchess
