#include "capture_spree.hpp"

#include <algorithm>

#include "games/rules/rng.hpp"

namespace duckchess {
namespace {

struct Spree {
  Board board;
  SquareSet victims;
  std::vector<Command> moves{};
  std::size_t captures = 0;
};

/// A capture is worth most, and then a victim that can be taken next.
int promise_of(const Spree& spree, SquareSet spared) {
  int hanging = 0;
  for (const Square victim : spree.victims)
    hanging += (spree.board.attackers(opponent(spree.board[victim].side()), victim) - spared).empty() ? 0 : 1;
  return 16 * static_cast<int>(spree.captures) + (hanging > 0 ? 6 : 0) + std::min(hanging, 4);
}

/// Nothing if it moves a piece that is spared, or takes one that is no victim.
std::optional<Spree> spree_after(const Spree& spree, Command move, SquareSet spared) {
  const bool takes = static_cast<bool>(spree.board[move.to]);
  if (spared.contains(move.from) || (takes && !spree.victims.contains(move.to))) return std::nullopt;
  Spree after{spree.board.after(move), spree.victims - move.to - move.from, spree.moves,
              spree.captures + (takes ? 1 : 0)};
  if (spree.victims.contains(move.from)) after.victims |= move.to;
  after.moves.push_back(move);
  return after;
}

}  // namespace

// A beam search, one move at a time.
std::vector<std::vector<Command>> capture_sprees(SquareSet victims, SquareSet spared, std::size_t captures) {
  constexpr std::size_t beam_width = 12;
  constexpr std::size_t most_moves = 100;
  const Board start = Board::of({});
  std::vector<Spree> beam{{start, victims - spared - start.captains()}};
  captures = std::min<std::size_t>(captures, beam.front().victims.size());
  std::vector<std::vector<Command>> sprees;
  Rng rng(0);
  for (std::size_t length = 0; length < most_moves && sprees.size() < captures && !beam.empty(); ++length) {
    std::vector<std::pair<int, Spree>> next;
    for (const Spree& spree : beam) {
      for (const Command move : spree.board.moves()) {
        std::optional<Spree> after = spree_after(spree, move, spared);
        if (!after) continue;
        if (after->captures > sprees.size()) sprees.push_back(after->moves);
        const int promise = promise_of(*after, spared);
        next.emplace_back(promise, std::move(*after));
      }
    }
    rng.shuffle(next);
    std::ranges::stable_sort(next, std::greater{}, &std::pair<int, Spree>::first);
    beam.clear();
    for (std::size_t i = 0; i < std::min(next.size(), beam_width); ++i)
      beam.push_back(std::move(next[i].second));
  }
  return sprees;
}

}  // namespace duckchess
