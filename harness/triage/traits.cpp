#include "traits.hpp"

#include <algorithm>

#include "duckchess/text.hpp"
#include "games/rules/names.hpp"

namespace duckchess {
namespace {

void add_square(Traits& traits, const std::string& role, Square square) {
  traits.insert(role + " row " + std::to_string(std::min<int>(square.x, rows - 1 - square.x)));
  traits.insert(role + " column " + std::to_string(std::min<int>(square.y, columns - 1 - square.y)));
}

void add_target(Traits& traits, const Board& board, Side side, Square target) {
  add_square(traits, "to", target);
  if (board[target].is(side)) traits.insert("own piece");
  if (board[target].is(opponent(side))) traits.insert("takes " + word_for(board[target].kind()));
}

void add_position(Traits& traits, const Board& board) {
  if (board.over()) traits.insert("game over");
  for (const std::size_t many : {50, 100}) {
    if (board.move_count() > many) traits.insert("over " + std::to_string(many) + " moves");
  }
}

void add_checks(Traits& traits, const Board& board, Side by) {
  if (board.over()) return;
  const SquareSet checkers = board.attackers(by, board.captain(opponent(by)));
  for (const Square square : checkers) traits.insert(word_for(board[square].kind()));
  if (checkers.size() > 1) traits.insert("double check");
}

Traits traits_of_move(const Board& board, Ask ask, Command move) {
  Traits traits;
  add_position(traits, board);
  add_square(traits, "from", move.from);
  add_target(traits, board, board.to_move(), move.to);
  if (board[move.from]) traits.insert(word_for(board[move.from].kind()));
  if (ask == Ask::evasions) add_checks(traits, board, opponent(board.to_move()));
  if (ask != Ask::gives_check) return traits;

  add_checks(traits, board.after(move), board.to_move());
  for (const Threat& threat : board.threats()) {
    if (threat.side == board.to_move() && threat.blockers.contains(move.from))
      traits.insert(word_for(threat.route->kind));
  }
  return traits;
}

Traits traits_of_attack(const Board& board, Side side, Square square) {
  Traits traits;
  add_target(traits, board, side, square);
  if (side != board.to_move()) traits.insert("side that waits");
  for (const Square from : board.pieces(side)) {
    if (board.route({from, square}) != nullptr) traits.insert(word_for(board[from].kind()));
  }
  return traits;
}

Traits traits_of_difference(const Position& expected, const Position& actual) {
  Traits traits;
  if (expected.to_move != actual.to_move) traits.insert("side to move");
  for (const Square square : all_squares) {
    if (expected[square] == actual[square]) continue;
    add_square(traits, "on", square);
    for (const Piece piece : {expected[square], actual[square]}) {
      if (piece) traits.insert(word_for(piece.kind()));
    }
  }
  return traits;
}

bool differ_in(const Traits& telling, const Traits& a, const Traits& b) {
  return std::ranges::any_of(
      telling, [&](const std::string& trait) { return a.contains(trait) != b.contains(trait); });
}

bool is_about_a_piece(const std::string& trait) {
  return std::ranges::any_of(all_kinds, [&](Kind kind) { return trait.ends_with(to_string(kind)); });
}

}  // namespace

Traits traits_of(const Case& failing) {
  const InLanguage always(Language::english);
  const Failure& failure = failing.failure;
  const auto* const expected = std::get_if<Position>(&failure.expected);
  const auto* const actual = std::get_if<Position>(&failure.actual);
  if (expected != nullptr && actual != nullptr) return traits_of_difference(*expected, *actual);

  const Request request = failure.request;
  if (!failure.is_placed || is_of_the_process(failure.symptom) || !only_looks(request.ask)) return {};
  const Board board = followed(failing.script[failure.at.game], failure.at.request).board();
  if (request.ask == Ask::attacks) return traits_of_attack(board, request.side, request.command.from);
  if (request.ask == Ask::gives_check) return traits_of_move(board, request.ask, request.command);
  if (failure.probe && failure.probe->on_board() && request.ask != Ask::perft)
    return traits_of_move(board, request.ask, *failure.probe);
  return {};
}

bool are_told_apart(const Traits& telling, const Case& a, const Case& b) {
  if (telling.empty() || a.failure.request.ask != b.failure.request.ask) return false;
  if (telling.contains(opposite_way) && are_opposite(a, b)) return true;
  return differ_in(telling, traits_of(a), traits_of(b));
}

bool are_opposite(const Case& a, const Case& b) {
  const std::optional<bool> one = a.failure.allows_too_much;
  const std::optional<bool> other = b.failure.allows_too_much;
  if (!one || !other || one == other) return false;
  // One wrong entry in a piece's table takes a move away and adds another.
  const Traits others = traits_of(b);
  return std::ranges::none_of(traits_of(a), [&](const std::string& trait) {
    return others.contains(trait) && is_about_a_piece(trait);
  });
}

}  // namespace duckchess
