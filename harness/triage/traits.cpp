#include "traits.hpp"

#include <algorithm>
#include <map>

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

/// A diagnosis says more than traits do. A reply that comes of a spoilt state is about whatever piece happens
/// to be there, unless it is the position itself.
bool may_be_tallied(const Bug& bug, const Case& failing) {
  const Failure& own = bug.failure();
  const bool shows_its_cause = own.symptom == Symptom::wrong_position || request_count(bug.script()) == 2;
  return !bug.cause && shows_its_cause && own.request.ask == failing.failure.request.ask &&
         identity_of(own).covers(identity_of(failing.failure));
}

/// Two traits, of which every failure has one or both.
struct Cover {
  std::string own;  ///< The bug's own case has this one, and lacks the other.
  std::string other;
  std::size_t with_own;
  std::size_t with_other;
};

/// The pair that the fewest failures have both of. There is none if one trait covers them all.
std::optional<Cover> tightest_cover(const std::set<Traits>& all, const Traits& own) {
  std::map<std::string, std::size_t> counts;
  for (const Traits& each : all) {
    for (const std::string& trait : each) ++counts[trait];
  }
  if (std::ranges::any_of(own, [&](const std::string& trait) { return counts[trait] == all.size(); }))
    return std::nullopt;

  std::optional<Cover> tightest;
  for (const std::string& one : own) {
    for (const auto& [other, count] : counts) {
      const auto is_covered = [&](const Traits& each) { return each.contains(one) || each.contains(other); };
      if (own.contains(other) || !std::ranges::all_of(all, is_covered)) continue;
      if (!tightest || counts.at(one) + count < tightest->with_own + tightest->with_other)
        tightest = {one, other, counts.at(one), count};
    }
  }
  return tightest;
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
  const Traits one = traits_of(a);
  const Traits other = traits_of(b);
  return std::ranges::any_of(
      telling, [&](const std::string& trait) { return one.contains(trait) != other.contains(trait); });
}

std::optional<std::string> TraitTally::add(const Bug& bug, const Case& failing) {
  // With fewer, the failures of a fault that needs nothing unusual may fall into two groups by chance.
  constexpr std::size_t fewest = 16;
  constexpr std::size_t most_kept = 300;
  if (!may_be_tallied(bug, failing)) return std::nullopt;
  const Traits own = traits_of(bug.shown);
  const Traits latest = traits_of(failing);
  if (own.empty() || latest.empty()) return std::nullopt;
  seen_.insert({own, latest});
  const std::optional<Cover> cover = seen_.size() < fewest ? std::nullopt : tightest_cover(seen_, own);
  if (seen_.size() > most_kept) seen_.erase(latest);
  if (!cover || latest.contains(cover->own)) return std::nullopt;
  // A few failures have much in common by chance, so it is the trait of the larger group.
  return cover->with_own >= cover->with_other ? cover->own : cover->other;
}

}  // namespace duckchess
