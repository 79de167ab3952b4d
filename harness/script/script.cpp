#include "script.hpp"

#include "protocol/note.hpp"
#include "protocol/unicode.hpp"
#include "rules/board.hpp"

#include <algorithm>

namespace duckchess {

History History::of(Script script) {
  return {1, [script = std::move(script)](std::size_t /*back*/) { return script; }};
}

Script History::latest(std::size_t most, std::size_t most_requests, std::vector<std::size_t>* backs) const {
  Script reversed;
  std::vector<std::size_t> origins;
  for (std::size_t back = 0, requests = 0; back < std::min(most, count) && requests < most_requests; ++back) {
    Script one = script(back);
    requests += request_count(one);
    std::move(one.rbegin(), one.rend(), std::back_inserter(reversed));
    origins.resize(reversed.size(), back);
  }
  if (backs != nullptr) backs->assign(origins.rbegin(), origins.rend());
  std::ranges::reverse(reversed);
  return reversed;
}

std::size_t request_count(const Script& script) {
  std::size_t count = 0;
  for (const GameScript& game : script) count += game.requests.size();
  return count;
}

Script cut_after(Script script, Place last) {
  script.resize(last.game + 1);
  script.back().requests.resize(last.request + 1, {Ask::position});
  return script;
}

GameScript plays_of(const Game& game) {
  GameScript script{game.start};
  for (const Command command : game.commands) script.requests.push_back({Ask::play, command});
  return script;
}

Game game_up_to(const GameScript& script, std::size_t last) {
  struct Object {
    std::vector<Command> commands;
    Board board;
  };
  std::vector<Object> objects{{{}, Board::of({script.start, {}})}};
  std::vector<Command> queued;
  for (std::size_t i = 0; i <= last; ++i) {
    const Request request = script.requests[i];
    Object& object = objects.back();
    const auto give = [&](Command command) {
      if (object.board.play(command) || request.invariant == 0 || i == last)
        object.commands.push_back(command);
    };
    if (request.ask == Ask::play) give(request.command);
    if (request.ask == Ask::queue) queued.push_back(request.command);
    if (request.ask == Ask::batch) std::ranges::for_each(std::exchange(queued, {}), give);
    if (request.ask == Ask::drop && objects.size() > 1) objects.pop_back();
    if (request.ask == Ask::copy) objects.push_back(Object(object));
  }
  return {script.start, std::move(objects.back().commands)};
}

std::string format_script(const Script& script) {
  std::string text;
  for (const GameScript& game : script) {
    for (const Request request : game.requests) text.append(request_line(request, game.start)) += '\n';
  }
  return text;
}

Script parse_script(std::string_view text, std::string_view source) {
  const std::string whole = normalised(text);
  Script script;
  std::string_view rest = whole;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = take_line(rest);
    if (line.empty()) continue;
    try {
      std::optional<Position> start;
      const Request request = parse_request(line, start);
      if (request.ask == Ask::position) {
        script.push_back({start});
      } else if (script.empty()) {
        throw Error({"the first request must be `position`", "第一条请求必须是 `position`"});
      } else {
        script.back().requests.push_back(request);
      }
    } catch (const InputError& error) {
      throw Error(at_line(source, number, note_of(error)));
    }
  }
  if (script.empty()) throw Error(at_line(source, 1, Note({"there is no request", "没有任何请求"})));
  return script;
}

}  // namespace duckchess
