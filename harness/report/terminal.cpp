#include "terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/coverage/reachable.hpp"
#include "labels.hpp"
#include "support/text/unicode.hpp"
#include "verdict.hpp"
#include "words.hpp"

namespace duckchess {
namespace {

std::string hashes_text(const Result& result) {
  if (!result.counts.contains(Count::hashes)) return "";
  return labelled({"reached", "已到达"}, say({"{0} different positions, with no two hashes alike",
                                              "{0} 个不同的局面，哈希值两两不同"},
                                             grouped(result.counts.at(Count::hashes))));
}

std::string baseline_text(const Result& result) {
  const auto compared =
      std::ranges::find(result.asked, "baseline", [](const auto& each) { return each.first; });
  if (compared == result.asked.end()) return "";
  return labelled({"baseline", "基准版本"},
                  say({"{0} values are the same in both builds", "两个版本的 {0} 个值都相同"},
                      grouped(compared->second)));
}

std::string changed_lines_text(const Result& result) {
  if (!result.changed_lines) return "";
  const ChangedLines& changed = *result.changed_lines;
  const std::string share =
      say({"{0} of its {1} lines ran, and {2} of the {3} that differ from {4}",
           "共 {1} 行，运行了 {0} 行；与 {4} 不同的 {3} 行中，运行了 {2} 行"},
          result.counts.at(Count::lines_reached), result.counts.at(Count::lines),
          changed.count - changed.never_ran.size(), changed.count, printable(changed.revision));
  std::string lines;
  for (const std::string& line : changed.never_ran) lines += printable(line) + '\n';
  return labelled({"your code", "你的代码"}, share) + labelled({"never ran", "从未运行"}, lines);
}

std::string known_text(const KnownBug& known) {
  std::string text = gist_of(known.bug) + '\n' + printable(known.bug.file);
  for (const Bug& other : known.bug.also)
    text += say({"\nit also causes: {0}", "\n它还导致：{0}"}, title(other.identity));
  return labelled({"known", "已知错误"}, text);
}

/// For saved cases of which more than one fails: each bug, and the cases that show it.
std::string cases_by_bug(const Report& report) {
  constexpr std::size_t most_named = 5;
  std::vector<const Bug*> bugs;
  std::map<std::string, std::vector<std::string>> cases;
  for (const Result& result : report.results) {
    for (const Bug& bug : result.bugs) {
      if (!cases.contains(key_of(bug))) bugs.push_back(&bug);
      cases[key_of(bug)].push_back(result.name);
    }
  }
  std::string text;
  for (std::size_t i = 0; i < bugs.size() && count_of(Verdict::fail, report) > 1; ++i) {
    const std::vector<std::string>& names = cases.at(key_of(*bugs[i]));
    std::string lines = gist_of(*bugs[i]);
    for (const std::string& name : std::span(names).first(std::min(names.size(), most_named)))
      lines += '\n' + printable(name);
    if (names.size() > most_named)
      lines += say({"\nand {0} more", "\n还有 {0} 个"}, names.size() - most_named);
    text += with_label(say({"bug {0}", "错误 {0}"}, i + 1), lines);
  }
  return text.empty() ? "" : '\n' + text;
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
      if (std::ranges::count(titles, title(bug.identity)) == 0) titles.push_back(title(bug.identity));
    }
  }
  return table_text(report, titles, [&](const Result& result, std::size_t column) {
    if (!was_run(result) && result.bugs.empty()) return '-';
    return std::ranges::any_of(result.bugs,
                               [&](const Bug& bug) { return title(bug.identity) == titles[column]; })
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

std::string result_text(const Result& result, Colour colour, std::set<std::string>* told) {
  std::string text;
  for (std::size_t i = 0; i < result.bugs.size(); ++i) {
    if (told != nullptr && !told->insert(key_of(result.bugs[i])).second) continue;
    text += say({"\n{0}: bug {1} of {2}: {3}\n", "\n{0}：第 {1} 个错误（共 {2} 个）：{3}\n"},
                printable(result.name), i + 1, result.bugs.size(), bug_text(result.bugs[i], colour));
  }
  return text + verdict_text(result, colour);
}

std::string new_bug_text(const std::string& name, std::size_t number, const Bug& bug, Colour colour) {
  return say({"\n{0}: bug {1}: {2}\n", "\n{0}：第 {1} 个错误：{2}\n"}, printable(name), number,
             bug_text(bug, colour));
}

std::string suite_text(std::size_t games, const std::string& place, std::uint64_t commands,
                       const Coverage& coverage) {
  return say(
      {"{0} in {1}: {2}, {3} of the game's rules\n", "已向 {1} 写入 {0}：{2}，覆盖了 {3} 的游戏规则\n"},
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
  for (const KnownBug& known : result.known) text += known_text(known);
  if (result.bugs.empty()) text += hashes_text(result) + baseline_text(result);
  text += changed_lines_text(result);
  for (const std::string& note : notes(result)) text += labelled({"note", "备注"}, note);
  return text;
}

std::string gist_of(const Bug& bug) {
  const std::string mistake = bug.cause ? bug.cause->mistake.text() : "";
  if (!mistake.empty()) return mistake.substr(0, mistake.find('\n'));
  const std::string& message = bug.identity.site.message;
  return title(bug.identity) + (message.empty() ? "" : say({" ({0})", "（{0}）"}, message));
}

std::string key_of(const Bug& bug) {
  if (bug.group) return std::to_string(*bug.group);
  return gist_of(bug) + '\n' + comma_list(bug.identity.site.frames);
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
  if (report.command == "check") {
    text += bugs_table(report);
  } else if (report.tested) {
    text += cases_by_bug(report);
  }
  return text + '\n' + inked(totals(report), Ink::bold, colour) + '\n';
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
