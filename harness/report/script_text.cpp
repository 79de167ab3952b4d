#include "script_text.hpp"

#include <fmt/format.h>

#include "compare/reference_subject.hpp"

namespace duckchess {
namespace {

/// The last `most` requests up to the one that is marked, or to the end.
std::string requests_text(const GameScript& game, std::optional<std::size_t> marked, Symptom symptom,
                          std::size_t most) {
  const std::size_t end = marked ? std::min(*marked + 1, game.requests.size()) : game.requests.size();
  const std::size_t first_shown = end - std::min(end, most);
  Responder reference(reference_subject());
  Follower follower(game.start);
  std::string text;
  for (std::size_t i = 0; i < end; ++i) {
    const Request request = game.requests[i];
    const Reply reply = request.ask == Ask::perft ? Reply{} : reference.reply(request, game.start);
    follower.follow(request);
    if (i == 1 && first_shown > 1)
      text += say({"      ({0} more)\n", "      （还有 {0} 条）\n"}, first_shown - 1);
    if (i > 0 && i < first_shown) continue;
    const std::string line = request_line(request, game.start);
    std::string beside;
    if (const std::optional<Command> move = follower.taken_back(); request.ask == Ask::undo)
      beside =
          move ? say({"takes back {0}", "撤销 {0}"}, *move) : say({"takes back the null move", "撤销空着"});
    // The right answer must not be taken for one that was given.
    if (request.ask == Ask::play && (i != marked || symptom == Symptom::leak)) beside = reply_line(reply);
    text += fmt::format("{:<6}{}\n", i == marked ? ">" : "",
                        beside.empty() ? line : fmt::format("{:<15}{}", line, beside));
  }
  return text;
}

}  // namespace

std::string script_text(const Bug& bug) {
  const std::size_t most_games = bug.file.empty() ? SIZE_MAX : 12;
  const std::size_t most_requests = bug.file.empty() ? SIZE_MAX : 40;
  const Script& script = bug.script;
  const Failure& failure = bug.finding.failure;
  const bool marks = bug.has_game && failure.symptom != Symptom::none;

  std::string text;
  std::size_t end = script.size();
  for (std::size_t shown = 0, first = 0; end > 0 && shown < most_games; ++shown, end = first) {
    const auto fails_in = [&](std::size_t game) { return marks && game == failure.at.game; };
    for (first = end - 1;
         first > 0 && script[first - 1] == script[first] && !fails_in(first) && !fails_in(first - 1);)
      --first;
    text.insert(
        0, requests_text(script[first], fails_in(first) ? std::optional(failure.at.request) : std::nullopt,
                         failure.symptom, most_requests));
    if (script.size() > 1)
      text.insert(0, first + 1 == end
                         ? say({"  Game {0}:\n", "  第 {0} 局：\n"}, end)
                         : say({"  Games {0} to {1}, each:\n", "  第 {0} 到第 {1} 局，每局都是：\n"},
                               first + 1, end));
  }
  return (end > 0 ? say({"  (Games 1 to {0} are in the file.)\n", "  （第 1 到第 {0} 局见文件。）\n"}, end)
                  : "") +
         text;
}

}  // namespace duckchess
