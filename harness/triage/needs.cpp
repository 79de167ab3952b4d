#include "needs.hpp"

namespace duckchess {
namespace {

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

std::vector<Omissions> likely_needs_of(const Failure& first_seen, const Bug& shrunk,
                                       const Abilities& abilities) {
  std::vector<Omissions> needs;
  const auto add = [&](const Omissions& need) {
    if (std::ranges::count(needs, need) == 0) needs.push_back(need);
  };
  const auto add_request = [&](Request request) {
    if (request.ask != Ask::position && request.ask != Ask::play) add(Omissions::of(request, abilities));
  };
  add_request(first_seen.request);
  for (const Kind kind : kinds_needed_by(shrunk)) add(Omissions::of(kind));
  for (const GameScript& game : shrunk.script()) std::ranges::for_each(game.requests, add_request);
  return needs;
}

}  // namespace duckchess
