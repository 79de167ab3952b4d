#include "page_games.hpp"

#include <fmt/format.h>

#include "duckchess/text.hpp"
#include "focus.hpp"
#include "support/text/wire.hpp"

namespace duckchess {
namespace {

/// By the number of their square.
Json marks_json(const Explanation& explanation) {
  Json marks = Json::object();
  for (std::size_t square = 0; square < explanation.marks.size(); ++square) {
    if (explanation.marks[square] != Mark::none)
      marks[std::to_string(square)] = static_cast<int>(explanation.marks[square]);
  }
  return marks;
}

/// A step for each of these commands, and one for the position that they lead to. There may be thousands, so
/// each is a bare list.
Json steps_json(const Game& game, std::size_t first, std::size_t last) {
  const std::vector<Answer> answers = right_answers(game);
  Json steps = Json::array();
  Board board = Board::of(game, first);
  for (std::size_t i = first; i < last; ++i) {
    const Command command = game.commands[i];
    const Explanation explanation = explain(board, command);
    steps.push_back({to_fen(board.position()), to_move_text(board.position()), marks_json(explanation),
                     explanation.why, to_string(command), to_string(answers[i])});
    board.play(command);
  }
  steps.push_back({to_fen(board.position()), to_move_text(board.position()), Json::object()});
  return steps;
}

}  // namespace

std::size_t PageGames::place_of(const std::string& key, const std::function<Json()>& make) {
  const auto [place, is_new] = places_.try_emplace(key, shared_.size());
  if (is_new) shared_.push_back(make());
  return place->second;
}

Json PageGames::steps_of(const Bug& bug) {
  constexpr std::size_t reach = 1000;
  const Game& game = bug.finding.game;
  const Focus focus = focus_of(bug);
  const std::size_t centre = focus.index.value_or(bug.finding.failure.after.value_or(game.commands.size()));
  const std::size_t first = centre - std::min(centre, reach);
  const std::size_t last = focus.index ? std::min(game.commands.size(), centre + reach) : centre;
  const bool whole = first == 0 && last == game.commands.size();
  const std::size_t games = bug.script.size();
  const std::size_t shown =
      bug.finding.failure.symptom == Symptom::none ? games : bug.finding.failure.at.game + 1;
  return {{"steps", place_of(fmt::format("game {} {} ", first, last) + to_wire(game),
                             [&] { return steps_json(game, first, last); })},
          {"before", first},
          {"focus", centre - first},
          {"at_focus", {{"marks", marks_json(focus.explanation)}, {"why", focus.explanation.why}}},
          {"which", text(games > 1 ? say({"Game {0} of {1}", "第 {0} 局（共 {1} 局）"}, shown, games) : "")},
          {"cut", text(whole ? ""
                             : say({"Only commands {0} to {1} of {2} are shown here.",
                                    "这里只显示第 {0} 到第 {1} 条指令，整局共 {2} 条。"},
                                   first + 1, last, game.commands.size()))}};
}

Json PageGames::files_of(const Bug& bug) {
  const Game& game = bug.finding.game;
  std::string stem = bug.file.substr(bug.file.rfind('/') + 1);
  stem = stem.empty() ? "game" : printable(stem.substr(0, stem.rfind('.')));
  const auto file = [&](Phrase label, const char* extension, const std::string& content) {
    return Json{{"label", label.text()},
                {"name", stem + extension},
                {"content", place_of("file " + content, [&] { return Json(content); })}};
  };
  if (!bug.script.empty())
    return Json::array({file({"Requests", "请求"}, ".requests", format_script(bug.script))});
  Json files{
      file({"Input", "输入"}, ".in", format_commands(game.commands)),
      file({"Right answers", "正确输出"}, ".ans", format_answers(right_answers(game))),
  };
  if (game.start)
    files.push_back(file({"FEN of the start", "开局的 FEN"}, ".fen", to_fen(*game.start) + '\n'));
  return files;
}

}  // namespace duckchess
