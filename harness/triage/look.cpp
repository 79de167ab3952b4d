#include "look.hpp"

#include "compare/tree_count.hpp"
#include "same_bug.hpp"

namespace duckchess {
namespace {

/// With the one rule that is the likeliest to be broken, even where questions have come before.
Identity first_impression_of(const Case& failing) {
  if (!is_readable_answer(failing.failure)) return identity_of(failing.failure);
  Identity identity = finding_of(game_of(failing), failing.failure).identity;
  identity.suspects.resize(std::min<std::size_t>(identity.suspects.size(), 1));
  return identity;
}

/// Deep counts are a kind of their own, as they are few, and break in their own ways.
Request kind_of_request(Request request) {
  const std::uint8_t deep = request.depth > deepest_quick_count ? deepest_quick_count + 1 : 0;
  return {.ask = request.ask, .depth = deep, .action = request.action};
}

/// Those that are blamed, those of the last move, and all that a position has kept though it was shrunk.
std::vector<Kind> kinds_needed_by(const Bug& bug) {
  std::vector<Piece> pieces;
  const Game game = game_of(bug.shown);
  Board board = Board::of(game);
  for (const Command command : game.commands) {
    if (command.on_board()) pieces = {board[command.to], board[command.from]};
    board.play(command);
  }
  if (game.start) std::ranges::copy(game.start->board, std::back_inserter(pieces));

  std::vector<Kind> kinds;
  if (bug.cause && bug.cause->culprit) kinds.push_back(*bug.cause->culprit);
  for (const Rule rule : bug.identity.suspects) {
    if (rule.kind) kinds.push_back(*rule.kind);
  }
  for (const Piece piece : pieces) {
    if (piece) kinds.push_back(piece.kind());
  }
  std::erase(kinds, Kind::captain);  // No game is without them.
  return kinds;
}

}  // namespace

bool Look::covers(const Look& other) const {
  return !is_predicted && request == other.request && identity.covers(other.identity);
}

Look look_of(const Case& failing) {
  return {first_impression_of(failing), kind_of_request(failing.failure.request)};
}

Look look_of(const Case& failing, const Bug& its_bug) {
  Look look = look_of(failing);
  look.is_predicted = is_predicted_by(its_bug, failing);
  // A spoilt state may break any rule, and a check that nothing explains may be any piece's. Each would be
  // shrunk in its turn.
  const bool blames_a_rule =
      its_bug.cause && (its_bug.cause->edits || its_bug.failure().field == Field::validity);
  if (!blames_a_rule) look.identity.suspects.clear();
  return look;
}

std::vector<Omissions> likely_needs_of(const Failure& first_seen, const Bug& shrunk,
                                       const Abilities& abilities) {
  std::vector<Omissions> needs;
  const auto add = [&](const Omissions& need) {
    if (std::ranges::count(needs, need) == 0) needs.push_back(need);
  };
  const auto add_requests = [&](Asks asks) {
    for (const GameScript& game : shrunk.script()) {
      for (const Request request : game.requests) {
        if (asks.has(request.ask)) add(Omissions::of(request, abilities));
      }
    }
  };
  Asks questions = Asks::all();
  questions.remove({Ask::position, Ask::play});
  // What spoils the state comes first. If the request that shows it is left out, the next one may show it.
  add_requests(past_of(shrunk));
  if (questions.has(first_seen.request.ask)) add(Omissions::of(first_seen.request, abilities));
  for (const Kind kind : kinds_needed_by(shrunk)) add(Omissions::of(kind));
  add_requests(questions);
  // An engine that is not asked to play is still asked all the rest, in each position.
  if (questions.has(first_seen.request.ask)) add_requests({Ask::play});
  return needs;
}

}  // namespace duckchess
