#include "page_games.hpp"

#include <fmt/format.h>

#include "duckchess/text.hpp"
#include "focus.hpp"
#include "marked_values.hpp"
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

/// What the row of the failure shows in place of the right answer.
std::string what_it_gave(const Failure& failure) {
  if (failure.actual != Shown{}) return marked_values(failure).actual.whole();
  const bool was_answered =
      failure.symptom == Symptom::leak || failure.symptom == Symptom::unrepeatable ||
      (!is_of_the_process(failure.symptom) && failure.symptom != Symptom::missing_output);
  return was_answered ? "" : say({"(no answer)", "（没有答案）"});
}

/// What differs at the step of the failure. A question has the row of the position that it is about.
Json failing_step(const Bug& bug, const Focus& focus) {
  const Failure& failure = bug.failure();
  Json step{{"marks", marks_json(focus.explanation)}, {"why", focus.explanation.why}};
  if (failure.symptom == Symptom::none || failure.lacks_its_command()) return step;
  step["gave"] = what_it_gave(failure);
  if (!focus.is_on_a_command && !bug.reads_as_a_game()) step["request"] = printable(failing_line(bug.shown));
  return step;
}

bool is_downloaded_as_a_script(const Bug& bug) { return !bug.reads_as_a_game() || !bug.script_file.empty(); }

std::string stem_as_downloaded(const Bug& bug) {
  const std::string name = bug.file.substr(bug.file.rfind('/') + 1);
  return name.empty() ? "game" : printable(name.substr(0, name.rfind('.')));
}

}  // namespace

std::string name_as_downloaded(const Bug& bug) {
  const std::string name = stem_as_downloaded(bug) + (is_downloaded_as_a_script(bug) ? ".requests" : ".in");
  return name.starts_with('-') ? "./" + name : name;
}

std::size_t PageGames::place_of(const std::string& key, const std::function<Json()>& make) {
  const auto [place, is_new] = places_.try_emplace(key, shared_.size());
  if (is_new) shared_.push_back(make());
  return place->second;
}

Json PageGames::steps_of(const Bug& bug) {
  constexpr std::size_t reach = 1000;
  const Focus focus = focus_of(bug);
  const Game& game = focus.game;
  const std::size_t centre = focus.played;
  const std::size_t first = centre - std::min(centre, reach);
  const std::size_t last = focus.is_on_a_command ? std::min(game.commands.size(), centre + reach) : centre;
  const bool whole = first == 0 && last == game.commands.size();
  const std::size_t games = bug.script().size();
  const std::size_t shown = bug.failure().at.game + 1;
  return {{"steps", place_of(fmt::format("game {} {} ", first, last) + to_wire(game),
                             [&] { return steps_json(game, first, last); })},
          {"before", first},
          {"focus", centre - first},
          {"at_focus", failing_step(bug, focus)},
          {"which", text(games > 1 ? say({"Game {0} of {1}", "第 {0} 局（共 {1} 局）"}, shown, games) : "")},
          {"cut", text(whole ? ""
                             : say({"Only commands {0} to {1} of {2} are shown here.",
                                    "这里只显示第 {0} 到第 {1} 条指令，整局共 {2} 条。"},
                                   first + 1, last, game.commands.size()))}};
}

Json PageGames::files_of(const Bug& bug) {
  Json files = Json::array();
  const auto add = [&](Phrase label, const char* extension, const std::string& content) {
    files.push_back({{"label", label.text()},
                     {"name", stem_as_downloaded(bug) + extension},
                     {"content", place_of("file " + content, [&] { return Json(content); })}});
  };
  if (is_downloaded_as_a_script(bug)) {
    const std::string heading = bug.failure().symptom == Symptom::none ? "" : format_heading(heading_of(bug));
    add({"Requests", "请求"}, ".requests", heading + format_script(bug.script()));
  }
  if (!bug.reads_as_a_game()) return files;

  const Game game = game_of(bug.shown);
  add({"Input", "输入"}, ".in", format_commands(game.commands));
  add({"Right answers", "正确输出"}, ".ans", format_answers(right_answers(game)));
  if (game.start) add({"FEN of the start", "开局的 FEN"}, ".fen", to_fen(*game.start) + '\n');
  return files;
}

}  // namespace duckchess
