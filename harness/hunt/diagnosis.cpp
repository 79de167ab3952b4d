#include "diagnosis.hpp"

#include <algorithm>

#include "generate/planner.hpp"
#include "shrink/hypotheses.hpp"

namespace duckchess {
namespace {

/// The failure of the game's last command, if it has one.
std::optional<Finding> last_answer(const Game& game, const Oracle& oracle) {
  const std::vector<Failure> failures = oracle(game);
  if (failures.empty() || failures.back().after != game.commands.size()) return std::nullopt;
  return Finding{game, failures.back(), identify(game, failures).back()};
}

/// The pieces that the program may have misjudged as attackers.
SquareSet accused(const Game& game, const Board& board, Rule rule) {
  SquareSet squares;
  for (const Threat& threat : board.threats()) {
    if (threat.route->kind == rule.kind) squares |= threat.route->from;
  }
  if (rule.topic != Topic::no_attacker || game.commands.size() > 24) return squares;
  for (const Command command : game.commands) squares |= board.occupied() & command.to;
  return squares;
}

std::optional<Finding> misjudged_capture(const Game& game, Rule rule, const Oracle& oracle) {
  const Board board = Board::of(game, game.commands.size());
  if (board.over() || game.commands.size() + 2 > contest_command_limit) return std::nullopt;
  for (const Square from : accused(game, board, rule)) {
    const Side side = board[from].side();
    const Command capture{from, board.captain(opponent(side))};
    Game probe = game;
    if (side != board.to_move()) {
      const SquareSet stage = footprint(board, capture);
      const std::vector<Command> waits = idle_moves(board, board.occupied() - stage, stage);
      if (waits.empty()) continue;
      probe.commands.push_back(waits.front());
    }
    probe.commands.push_back(capture);
    std::optional<Finding> finding = last_answer(probe, oracle);
    if (finding && finding->identity.field == Field::validity) return finding;
  }
  return std::nullopt;
}

bool accepted_in_the_open(const Game& game, const Oracle& oracle) {
  const Command move = game.commands.back();
  const Board board = Board::of(game, game.commands.size() - 1);
  if (board.route(move)->legs.empty()) return false;
  Scene scene = excerpt(game, std::array{game.commands.size() - 1});
  for (const Square square : all_squares) {
    const auto within = [](int value, int a, int b) {
      return value >= std::min(a, b) && value <= std::max(a, b);
    };
    const bool between = within(square.x, move.from.x, move.to.x) && within(square.y, move.from.y, move.to.y);
    if (between || geometry().distance(Kind::soldier, square, move.from) == 1) scene.keep_empty(square);
  }
  Rng rng(0);
  for (int tries = 0; tries < 10; ++tries) {
    const std::optional<std::vector<Command>> commands = plan(Board::of({}), scene, rng);
    if (!commands) continue;
    const std::vector<Failure> failures = oracle({std::nullopt, *commands});
    const auto ends_early = [&](const Failure& failure) {
      return failure.after < commands->size() &&
             differing_field(failure.expected, failure.actual) == Field::validity;
    };
    if (std::ranges::any_of(failures, ends_early)) continue;
    return failures.empty() || failures.back().after != commands->size();
  }
  return false;
}

}  // namespace

Identity root_cause(const Finding& finding, const Oracle& oracle) {
  Finding root = finding;
  if (root.identity.suspects.empty() || root.failure.after != root.game.commands.size()) return root.identity;
  if (root.identity.field == Field::check)
    root = misjudged_capture(root.game, root.identity.suspects.front(), oracle).value_or(root);
  Rule& rule = root.identity.suspects.front();
  if (rule.topic == Topic::moves && accepted_in_the_open(root.game, oracle)) rule.topic = Topic::legs;
  return root.identity;
}

}  // namespace duckchess
