#include "script_edits.hpp"

#include <algorithm>

namespace duckchess {
namespace {

using Requests = std::vector<Request>;

bool is_play(Request request) { return request.ask == Ask::play; }
bool is_the_games_own(Request request) { return request.invariant == 0; }
bool is_own_play(Request request) { return is_play(request) && is_the_games_own(request); }

bool is_taken_back_at_once(const Requests& requests, std::size_t at) {
  return at + 1 < requests.size() && is_play(requests[at]) && requests[at + 1].ask == Ask::undo;
}

/// One past the request, or for a `copy` one past its `drop`, or for a move that is taken back at once, one
/// past its `undo`.
std::size_t end_of_step(const Requests& requests, std::size_t at) {
  if (is_taken_back_at_once(requests, at)) return at + 2;
  int copies = 0;
  do {
    if (requests[at].ask == Ask::copy) ++copies;
    if (requests[at].ask == Ask::drop) --copies;
    ++at;
  } while (copies > 0 && at < requests.size());
  return at;
}

void append(Requests& requests, std::span<const Request> more) {
  requests.insert(requests.end(), more.begin(), more.end());
}

Script with_earlier_games_keeping(Script script, bool (*is_kept)(Request)) {
  for (GameScript& game : std::span(script).first(script.size() - 1))
    std::erase_if(game.requests, [&](Request each) { return each.ask != Ask::position && !is_kept(each); });
  return script;
}

/// No cutting could part two positions of one long game from the moves that led to them.
Script boards_that_share_a_hash(const Failure& failure) {
  Script boards;
  for (const Position& position : failure.sharing_a_hash)
    boards.push_back({position, {{Ask::position}, {Ask::hash}}});
  return boards;
}

}  // namespace

std::vector<Script> likeliest_scripts(const Case& failing) {
  const Failure& failure = failing.failure;
  std::vector<Script> scripts;
  if (!failure.sharing_a_hash.empty()) scripts.push_back(boards_that_share_a_hash(failure));

  const Game game = game_of(failing);
  if (failure.request.ask == Ask::batch) scripts.push_back({plays_of(game)});
  scripts.push_back(script_for(game, failure.request));

  // The harm may have been done by a move that has been taken back, or by a command that was tried in vain.
  const GameScript& asked = failing.script[failure.at.game];
  const auto so_far = std::span(asked.requests).first(failure.at.request + 1);
  const auto last_undo = std::ranges::find(so_far.rbegin(), so_far.rend(), Ask::undo, &Request::ask);
  if (last_undo != so_far.rend() && only_looks(failure.request.ask)) {
    const auto undo = static_cast<std::size_t>(so_far.rend() - last_undo) - 1;
    scripts.push_back(script_for(game_at(asked, undo), failure.request));
  }
  scripts.push_back(script_for(game_of(as_saved(failing)), failure.request));

  // The reply that it is compared with may come from a later game, which one that is set up afresh can
  // replace.
  if (failure.request.is_compared) {
    Script compared_first =
        script_for({Board::of(game, game.commands.size()).position(), {}}, failure.request);
    compared_first.push_back({asked.start, {so_far.begin(), so_far.end()}});
    scripts.push_back(std::move(compared_first));
  }
  return scripts;
}

Script without_games(Script script, Stretch games) {
  script.erase(script.begin() + static_cast<std::ptrdiff_t>(games.first),
               script.begin() + static_cast<std::ptrdiff_t>(games.end));
  return script;
}

std::vector<Script> with_earlier_games_emptied(const Script& script) {
  Script at_the_usual_start(script.size());
  at_the_usual_start.back() = script.back();
  return {at_the_usual_start, with_earlier_games_keeping(script, [](Request) { return false; }),
          with_earlier_games_keeping(script, is_own_play),
          with_earlier_games_keeping(script, is_the_games_own)};
}

std::vector<Stretch> each_request_in(const GameScript& game) {
  std::vector<Stretch> each;
  for (std::size_t at = 1; at < game.requests.size(); ++at) each.push_back({at, at + 1});
  return each;
}

std::vector<Stretch> questions_in(const GameScript& game) {
  std::vector<Stretch> questions;
  for (std::size_t at = 1; at < game.requests.size();) {
    const std::size_t end = end_of_step(game.requests, at);
    if (!is_own_play(game.requests[at])) questions.push_back({at, end});
    at = end;
  }
  return questions;
}

GameScript without_requests(const GameScript& game, std::span<const Stretch> dropped) {
  const std::span all(game.requests);
  GameScript rest{game.start, {}};
  std::size_t next = 0;
  for (const Stretch stretch : dropped) {
    append(rest.requests, all.subspan(next, stretch.first - next));
    next = stretch.end;
  }
  append(rest.requests, all.subspan(next));
  return rest;
}

GameScript straightened(const GameScript& game, std::size_t replaced) {
  GameScript straight = plays_of(game_up_to(game, replaced - 1));
  append(straight.requests, std::span(game.requests).subspan(replaced));
  return straight;
}

std::size_t opening_plays(const GameScript& game) {
  const auto after_position = std::span(game.requests).subspan(1);
  return static_cast<std::size_t>(std::ranges::find_if_not(after_position, is_play) - after_position.begin());
}

GameScript begun_after(GameScript game, std::size_t plays) {
  game.start = followed(game, plays).board().position();
  return without_requests(game, std::array{Stretch{1, 1 + plays}});
}

Script with_copy_unfolded(Script script, std::size_t game) {
  const GameScript whole = script[game];
  const Requests& requests = whole.requests;
  const auto copy =
      static_cast<std::size_t>(std::ranges::find(requests, Ask::copy, &Request::ask) - requests.begin());
  if (copy == requests.size()) return script;
  const std::size_t end = end_of_step(requests, copy);
  const std::size_t drop = requests[end - 1].ask == Ask::drop ? end - 1 : end;

  script[game] = without_requests(whole, std::array{Stretch{copy, copy + 1}, Stretch{drop, requests.size()}});
  if (end < requests.size())
    script.insert(script.begin() + static_cast<std::ptrdiff_t>(game) + 1,
                  without_requests(whole, std::array{Stretch{copy, end}}));
  return script;
}

GameScript with_batches_unfolded(GameScript game) {
  std::erase_if(game.requests, [](Request each) { return each.ask == Ask::batch; });
  for (Request& each : game.requests) {
    if (each.ask == Ask::queue) each = {Ask::play, each.command};
  }
  return game;
}

Script without_pieces(Script script, Stretch squares, Symmetry of_the_first) {
  for (GameScript& game : script) {
    if (!game.start) continue;
    const Symmetry symmetry = &game == script.data() ? of_the_first : Symmetry{};
    for (const Square square : std::span(all_squares).subspan(squares.first, squares.end - squares.first)) {
      Piece& piece = (*game.start)[symmetry(square)];
      if (!piece.is(Kind::captain)) piece = {};
    }
  }
  return script;
}

OpeningOf::OpeningOf(const GameScript& whole) : game_{whole.start, {}} {
  const std::span requests(whole.requests);
  const std::size_t questions = 1 + opening_plays(whole);
  for (const Request each : requests.subspan(1, questions - 1)) game_.commands.push_back(each.command);

  std::size_t next_move = questions;
  while (next_move < requests.size() && !Asks{Ask::play, Ask::undo, Ask::copy}.has(requests[next_move].ask))
    ++next_move;
  if (is_taken_back_at_once(whole.requests, next_move)) {
    game_.commands.push_back(requests[next_move].command);
    append(before_last_move_, requests.subspan(questions, next_move - questions));
    append(rest_, requests.subspan(next_move + 1));
  } else {
    append(rest_, requests.subspan(questions));
  }
}

GameScript OpeningOf::replaced_by(const Game& other) const {
  GameScript changed = plays_of(other);
  if (!other.commands.empty())
    changed.requests.insert(changed.requests.end() - 1, before_last_move_.begin(), before_last_move_.end());
  append(changed.requests, rest_);
  return changed;
}

}  // namespace duckchess
