#include "feature_search.hpp"

#include <algorithm>

#include "assignment.hpp"
#include "feature_scenes.hpp"
#include "games/coverage/observe.hpp"
#include "planner.hpp"

namespace duckchess {
namespace {

/// Far enough apart that no heap of finer features outweighs one that is broader.
int weight(Breadth breadth) {
  constexpr std::array weights{1024, 32, 1};
  return weights[static_cast<int>(breadth)];
}

/// One invalid command of each sort that the features tell apart, and some valid ones among them.
std::vector<Command> likely_refusals(const Board& board, Rng& rng) {
  const Geometry& all = geometry();
  std::vector<Command> commands;
  for (const Square from : board.occupied()) {
    const Kind kind = board[from].kind();
    for (const Route& route : all.routes(kind, from)) commands.push_back(route.command());
    if (!board[from].is(board.to_move())) continue;
    commands.push_back({from, from});
    for (const Route& near : all.near_routes(kind, from)) commands.push_back(near.command());
    if (kind != Kind::captain && kind != Kind::duck) continue;
    for (const Route& line : all.routes(Kind::car, from)) commands.push_back(line.command());
  }
  commands.push_back(rng.pick(all.routes()).command());
  return commands;
}

}  // namespace

FeatureSearch::FeatureSearch(Game game, Coverage& coverage, Rng& rng)
    : game_(std::move(game)),
      board_(Board::of(game_, game_.commands.size())),
      coverage_(coverage),
      rng_(rng) {}

void FeatureSearch::play(Command command) {
  seen_.clear();
  observe(board_, command, seen_);
  coverage_.add(seen_);
  board_.play(command);
  game_.commands.push_back(command);
}

int FeatureSearch::worth(const Board& board, Command command) {
  seen_.clear();
  observe(board, command, seen_);
  int total = 0;
  for (const FeatureId id : seen_) total += coverage_.lacks(id) ? weight(feature_index().breadth(id)) : 0;
  return total;
}

/// What the blocked moves of both sides are worth. They cost no move, so it pays to walk into them.
int FeatureSearch::prospects(const Board& board, const Policy& policy) const {
  const Geometry& all = geometry();
  const FeatureIndex& features = feature_index();
  if (!policy.refusals) return 0;
  int total = 0;
  for (const Square from : board.occupied()) {
    const Side side = board[from].side();
    for (const Route& route : all.routes(board[from].kind(), from)) {
      const SquareSet blockers = board.blockers(route);
      if (!blockers.single() || board[route.to].is(side)) continue;
      const Leg& leg = all.leg(route, blockers.first());
      if (coverage_.lacks(features.id(Family::move_leg, side, leg.id))) total += weight(Breadth::fine);
      if (coverage_.lacks(features.id(Family::blocker, side, leg.leg_class, board[leg.square].code())))
        total += weight(Breadth::broad);
    }
  }
  return total;
}

std::pair<Command, int> FeatureSearch::best_of(const Board& board, std::span<const Command> moves,
                                               const Policy& policy) {
  const int standing = prospects(board, policy);
  std::pair<Command, int> best{moves[0], -1};
  const std::size_t first = rng_.below(moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const Command move = moves[(first + i) % moves.size()];
    const int value = worth(board, move) + std::max(0, prospects(board.after(move), policy) - standing);
    if (value > best.second) best = {move, value};
  }
  return best;
}

void FeatureSearch::refuse(const Policy& policy) {
  if (!policy.refusals) return;
  for (const Command command : likely_refusals(board_, rng_)) {
    if (!full(policy) && !board_.allows(command) && worth(board_, command) >= weight(policy.finest))
      play(command);
  }
}

bool FeatureSearch::move(const Policy& policy, bool regardless) {
  std::vector<Command> moves = board_.moves();
  std::erase_if(moves, [&](Command move) {
    return board_[move.to] && (!policy.captures || board_[move.to].is(Kind::captain));
  });
  if (moves.empty() || full(policy)) return false;
  const auto [move, value] = best_of(board_, moves, policy);
  if (value < weight(policy.finest) && !regardless) return false;
  play(move);
  return true;
}

bool FeatureSearch::pursue(std::span<const FeatureId> wanted, const Policy& policy) {
  constexpr int draws = 300;
  if (wanted.empty() || full(policy)) return false;
  std::optional<Scene> nearest;
  int least = 0;
  for (int draw = 0; draw < draws; ++draw) {
    std::optional<Scene> scene = scene_for(rng_.pick(wanted), board_, rng_);
    const std::optional<Assignment> assignment = scene ? assign_pieces(board_, *scene) : std::nullopt;
    if (!assignment) continue;
    // The noise keeps a near scene that never works from hiding the others for ever.
    const int length = assignment->commands + rng_.below(3);
    if (!nearest || length < least) {
      nearest = std::move(scene);
      least = length;
    }
  }
  if (!nearest) return false;

  const PlanOptions options{
      .most_commands = std::min<std::size_t>(policy.length - game_.commands.size(), 2 * least + 12),
      .captures = false,
      .choose = [&](const Board& board, std::span<const Command> moves) {
        return best_of(board, moves, policy).first;
      }};
  const std::optional<std::vector<Command>> commands = plan(board_, *nearest, rng_, options);
  if (!commands) return false;
  for (std::size_t i = 0; i < commands->size(); ++i) {
    play((*commands)[i]);
    Policy with_room = policy;
    with_room.length -= commands->size() - i - 1;
    refuse(with_room);
  }
  return true;
}

}  // namespace duckchess
