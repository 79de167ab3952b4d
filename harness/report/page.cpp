// The data and the words that page.html shows.
#include "page.hpp"

#include <fmt/format.h>

#include "documents.hpp"
#include "duckchess/text.hpp"
#include "focus.hpp"
#include "json_values.hpp"
#include "marked_values.hpp"
#include "page_games.hpp"
#include "script_text.hpp"
#include "terminal.hpp"
#include "verdict.hpp"
#include "words.hpp"

namespace duckchess {
namespace {

Json page_words() {
  Json pieces = Json::object();
  for (const Side side : all_sides) {
    for (const Kind kind : all_kinds) {
      const std::string symbol(1, letter({side, kind}));
      pieces[symbol] = {{"name", word_for({side, kind})},
                        {"kind", word_for(kind)},
                        {"face", in_chinese() ? word_for(kind) : std::string(1, letter({Side::red, kind}))}};
    }
  }
  const std::array marks{Mark::none,   Mark::captain, Mark::attacker, Mark::target, Mark::blocker,
                         Mark::needed, Mark::leg,     Mark::tested,   Mark::mover,  Mark::differs};
  return {
      {"language", in_chinese() ? "zh-CN" : "en"},
      {"pieces", pieces},
      {"marks", list(marks, [](Mark mark) { return name_of(mark); })},
      {"axes", say({"(x,y) is row, then column. Red's pieces are light, and blue's dark.",
                    "(x,y) 是先行后列。浅色是红方，深色是蓝方。"})},
      {"keys", say({"The left and right arrow keys step through the game.", "用左右方向键可以逐条查看。"})},
      {"columns",
       {say({"Name", "名称"}), say({"Verdict", "结果"}), say({"Bugs", "错误数"}), say({"Details", "详情"})}},
      {"first", say({"First", "开头"})},
      {"back", say({"Back", "上一条"})},
      {"next", say({"Next", "下一条"})},
      {"last", say({"Last", "末尾"})},
      {"previous_valid", say({"Previous valid move", "上一步合法着法"})},
      {"went_wrong", say({"Went wrong", "错误"})},
      {"next_valid", say({"Next valid move", "下一步合法着法"})},
      {"failure", say({"The failure", "出错处"})},
      {"go_to", say({"Command number", "指令序号"})},
      {"go", say({"Go", "跳转"})},
      {"right", say({"Right answer", "正确答案"})},
      {"printed", say({"It printed", "程序的输出"})},
      {"empty", say({"(an empty line)", "（空行）"})},
      {"why", say({"Why", "原因"})},
      {"before", say({"Before command {0}", "第 {0} 条指令之前"}, "#")},
      {"after", say({"The position after command {0}", "第 {0} 条指令之后的局面"}, "#")},
      {"start", say({"The start", "开局"})},
      {"comma", say({", ", "，"})},
      {"also", say({"Also seen, and put down to the same bug: ", "同一个错误还导致："})},
      {"note", say({"Note: ", "备注："})},
      {"copy", say({"Copy", "复制"})},
      {"copied", say({"Copied", "已复制"})},
      {"not_copied", say({"Could not copy", "无法复制"})},
      {"download", say({"Download", "下载"})},
      {"board_fen", say({"FEN of this board", "当前局面的 FEN"})},
      {"to_table", say({"Back to the table", "返回列表"})}};
}

/// The command line for somebody who has downloaded the case into the folder of their program.
std::string as_downloaded(std::vector<std::string> words, const Bug& bug) {
  const auto last_part = [](const std::string& path) { return path.substr(path.rfind('/') + 1); };
  const std::string& file = bug.script_file.empty() ? bug.file : bug.script_file;
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string& word = words[i];
    const bool is_program =
        i > 0 && words[i - 1] == "--" && i + 1 == words.size() && word.find('/') != std::string::npos;
    if (i == 0) {
      word = last_part(word);
    } else if (word == file || word == "./" + file) {
      word = name_as_downloaded(bug);
    } else if (is_program || word.starts_with('/')) {
      word = "./" + last_part(word);
    }
  }
  return shell_words(words);
}

/// What the step of the failure says of it.
std::string what_went_wrong(const Failure& failure) {
  if (failure.lacks_its_command())
    return say({"{0}, on a command that is not known", "{0}，不知道是哪条指令引起的"},
               title(identity_of(failure)));
  if (!is_readable_answer(failure)) return title(identity_of(failure));
  std::vector<std::string> names;
  for (const Field field :
       differing_fields(std::get<Answer>(failure.expected), std::get<Answer>(failure.actual)))
    names.emplace_back(name_of(field));
  return say({"{0} ({1})", "{0}（{1}）"}, name_of(failure.symptom), comma_list(names));
}

bool is_enclosed(const Bug& bug) {
  constexpr std::size_t most_requests = 200'000;
  return bug.failure().is_placed && (request_count(bug.script()) <= most_requests || bug.file.empty());
}

Json page_facts(const Bug& bug) {
  const Failure& failure = bug.failure();
  Json facts = Json::array();
  const auto fact = [&](Phrase label, const std::string& words, bool code) {
    if (!words.empty()) facts.push_back({{"label", label.text()}, {"text", text(words)}, {"code", code}});
  };
  fact({"Detail", "详情"}, to_string(failure.details), true);
  fact({"Lines", "代码行"}, comma_list(failure.lines), true);
  fact({"Signal", "信号"}, failure.signal, true);
  fact({"Stack", "调用栈"}, stack_lines(failure.stack), true);
  for (const Note& note : bug.notes) fact({"Note", "备注"}, note.text(), false);
  if (failure.is_placed && !is_enclosed(bug))
    fact({"Note", "备注"},
         say({"The game is too long to download from this page. It is in {0}.",
              "这局棋太长，无法从本页下载；它保存在 {0}。"},
             bug.file),
         false);
  fact({"Reproduce", "重现"}, as_downloaded(bug.reproduce, bug), true);
  fact({"Perft", "计数"}, as_downloaded(bug.perft_line, bug), true);
  fact({"Debug", "调试"}, as_downloaded(bug.debug, bug), true);
  return facts;
}

/// The expected and the actual, each as the three parts of a MarkedText.
Json page_values(const Failure& failure) {
  if (failure.expected == Shown{}) return {};
  const auto [expected, actual] = marked_values(failure);
  return list(std::array{expected, actual},
              [](const MarkedText& value) { return Json::array({value.before, value.marked, value.after}); });
}

Json page_bug(const std::string& owner, const Bug& bug, PageGames& games) {
  const Failure& failure = bug.failure();
  const bool explained = failure.symptom == Symptom::none;
  Json page{{"title", text(explained ? owner : title(bug.identity))},
            {"owner", text(explained ? length_of(bug) : comma_list(std::array{owner, length_of(bug)}))},
            {"gist", text(gist_of(bug))},
            {"script", text(bug.reads_as_a_game() ? "" : script_text(bug))},
            {"went_wrong", text(explained ? "" : what_went_wrong(failure))},
            {"mistake", text(bug.cause ? bug.cause->mistake.text() : "")},
            {"evidence", text(bug.cause ? bug.cause->evidence.text() : "")},
            {"values", page_values(failure)},
            {"facts", page_facts(bug)},
            {"files", is_enclosed(bug) ? games.files_of(bug) : Json::array()},
            {"also", list(bug.also, [&](const Bug& other) { return page_bug(owner, other, games); })}};
  if (failure.is_placed) page.update(games.steps_of(bug));
  return page;
}

Json page_result(const Result& result, PageGames& games) {
  constexpr std::array styles{"pass", "fail", "incomplete", "error", "skipped"};
  const std::string summary = outcome(result);
  const std::size_t first_line = std::min(summary.find('\n'), summary.size());
  std::string marks;
  for (const TestMark& test : result.tests) marks += letter_of(test);
  const auto passed = std::ranges::count(result.tests, Symptom::none, &TestMark::symptom);
  return {{"name", text(result.name)},
          {"style", styles.at(static_cast<std::size_t>(verdict(result)))},
          {"verdict", name_of(verdict(result))},
          {"was_run", was_run(result) || !result.bugs.empty()},
          {"summary", text(summary.substr(0, first_line))},
          {"folded", text(summary.substr(std::min(first_line + 1, summary.size())))},
          {"tests", text(marks.empty() ? "" : fmt::format("{} {}/{}", marks, passed, marks.size()))},
          {"notes", list(notes(result), text)},
          {"bugs", list(result.bugs, [&](const Bug& bug) { return page_bug(result.name, bug, games); })}};
}

}  // namespace

std::string to_html(const Report& report) {
  const bool graded =
      std::ranges::any_of(report.results, [](const Result& result) { return !result.tests.empty(); });
  PageGames games;
  Json data{
      {"command", report.command},
      {"words", page_words()},
      {"totals", totals(report)},
      {"legend", text(graded ? marks_legend() : "")},
      {"tested", text(report.tested ? tested_text(*report.tested) : "")},
      {"notes", list(report.notes, note_json)},
      {"results", list(report.results, [&](const Result& result) { return page_result(result, games); })}};
  data["shared"] = games.shared();
  // With no '<' in it, nothing in the data can end its script element. The script sets text, never markup.
  std::string safe;
  for (const char byte : data.dump()) safe += byte == '<' ? "\\u003c" : std::string(1, byte);
  constexpr std::string_view slot = "{{DATA}}";
  std::string page(page_template);
  return page.replace(page.find(slot), slot.size(), safe);
}

}  // namespace duckchess
