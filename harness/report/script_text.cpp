#include "script_text.hpp"

#include <fmt/format.h>

#include "compare/reference_subject.hpp"
#include "duckchess/text.hpp"

namespace duckchess {
namespace {

/// What a reader needs to follow the request, once the follower and the reference have had it.
std::string remark_on(Request request, const Follower& follower, const Reply& right) {
  if (request.ask == Ask::play) return reply_line(right);
  if (request.ask != Ask::undo) return "";
  const std::optional<Command> move = follower.taken_back();
  return move ? say({"takes back {0}", "撤销 {0}"}, *move) : say({"takes back the null move", "撤销空着"});
}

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
    const Reply right = only_looks(request.ask) ? Reply{} : reference.reply(request, game.start);
    follower.follow(request);
    if (i == 1 && first_shown > 1)
      text += say({"      ({0} more)\n", "      （还有 {0} 条）\n"}, first_shown - 1);
    if (i > 0 && i < first_shown) continue;

    // The right answer must not be taken for one that was given.
    const bool lacks_that_answer = i == marked && request.ask == Ask::play && symptom != Symptom::leak;
    const std::string remark = lacks_that_answer ? "" : remark_on(request, follower, right);
    std::string line = request_line(request, game.start);
    if (!remark.empty()) line = fmt::format("{:<15}{}", line, remark);
    text += fmt::format("{:<6}{}\n", i == marked ? ">" : "", line);
  }
  return text;
}

/// Of the games from `first` up to `end`, which are all alike.
std::string heading_of_games(std::size_t first, std::size_t end) {
  if (first + 1 == end) return say({"  Game {0}:\n", "  第 {0} 局：\n"}, end);
  return say({"  Games {0} to {1}, each:\n", "  第 {0} 到第 {1} 局，每局都是：\n"}, first + 1, end);
}

}  // namespace

std::string script_text(const Bug& bug) {
  const std::size_t most_games = bug.file.empty() ? SIZE_MAX : 12;
  const std::size_t most_requests = bug.file.empty() ? SIZE_MAX : 40;
  const Script& script = bug.script();
  const Failure& failure = bug.failure();
  const auto marked_in = [&](std::size_t game) {
    const bool fails_there = failure.is_placed && failure.symptom != Symptom::none && game == failure.at.game;
    return fails_there ? std::optional(failure.at.request) : std::nullopt;
  };
  const auto is_like_the_one_before = [&](std::size_t game) {
    return game > 0 && script[game - 1] == script[game] && !marked_in(game) && !marked_in(game - 1);
  };

  std::string text;
  std::size_t end = script.size();
  for (std::size_t shown = 0; end > 0 && shown < most_games; ++shown) {
    std::size_t first = end - 1;
    while (is_like_the_one_before(first)) --first;
    text.insert(0, requests_text(script[first], marked_in(first), failure.symptom, most_requests));
    if (script.size() > 1) text.insert(0, heading_of_games(first, end));
    end = first;
  }
  if (end > 0)
    text.insert(0, say({"  (Games 1 to {0} are in the file.)\n", "  （第 1 到第 {0} 局见文件。）\n"}, end));
  return text;
}

}  // namespace duckchess
