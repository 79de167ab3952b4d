#include "diagnosis.hpp"

#include <algorithm>

#include "plan/planner.hpp"
#include "shrink/excerpts.hpp"

namespace duckchess {
namespace {

constexpr std::size_t readable_game = 24;

/// The wrong answer to the game's last command, if there is one.
std::optional<Finding> last_answer(const Game& game, const Oracle& oracle) {
  const std::vector<Failure> failures = oracle(game);
  const auto last = std::ranges::find(failures, game.commands.size(), &Failure::after);
  if (last == failures.end()) return std::nullopt;
  return finding_of(game, *last);
}

/// The failure, if the program misjudges this command's validity at the end of the game, on its side's turn.
std::optional<Finding> misjudged(Game game, Command command, Side side, const Oracle& oracle) {
  const Board board = Board::of(game, game.commands.size());
  if (board.over() || game.commands.size() + 2 > contest_command_limit) return std::nullopt;
  if (side != board.to_move()) {
    const SquareSet stage = footprint(board, command);
    const std::vector<Command> waits = idle_moves(board, board.occupied() - stage, stage);
    if (waits.empty()) return std::nullopt;
    game.commands.push_back(waits.front());
  }
  game.commands.push_back(command);
  std::optional<Finding> finding = last_answer(game, oracle);
  return finding && finding->identity.field == Field::validity ? finding : std::nullopt;
}

bool needs_invalid_command(const Game& game, const Oracle& oracle) {
  Game valid{game.start, {}};
  Board board = Board::of(game);
  for (std::size_t i = 0; i < game.commands.size(); ++i) {
    if (board.play(game.commands[i]) || i + 1 == game.commands.size())
      valid.commands.push_back(game.commands[i]);
  }
  return valid != game && !last_answer(valid, oracle);
}

/// A vacated square that matters to the last command, if the program will still move a piece that has left.
std::optional<Square> lingering_square(const Finding& finding, const Oracle& oracle) {
  Game before = finding.game;
  const SquareSet matters = footprint(Board::of(before, before.commands.size() - 1), before.commands.back());
  const bool about_check = finding.identity.field == Field::check;  // Which any square may decide.
  if (!about_check) before.commands.pop_back();
  const Board end = Board::of(before, before.commands.size());
  std::vector<std::pair<Square, Piece>> left;
  SquareSet vacated;
  Board board = Board::of(before);
  for (const Command move : before.commands) {
    const Piece piece = board[move.from];
    if (!board.play(move) || end[move.from]) continue;
    left.emplace_back(move.from, piece);
    vacated |= move.from;
  }
  if (!about_check && (vacated & matters).empty()) return std::nullopt;

  // The piece on the square that matters may be hemmed in, so any that lingers will do as evidence.
  for (const auto& [square, piece] : left) {
    const auto free = [&](const Route& route) {
      return ((route.legs | route.to) & (end.occupied() | vacated)).empty();
    };
    const std::span<const Route> routes = geometry().routes(piece.kind(), square);
    const auto way = std::ranges::find_if(routes, free);
    if (way == routes.end() || !misjudged(before, way->command(), piece.side(), oracle)) continue;
    return about_check || matters.contains(square) ? square : (vacated & matters).first();
  }
  return std::nullopt;
}

/// The pieces that the program may have misjudged as attackers.
SquareSet accused(const Game& game, const Board& board, Rule rule) {
  SquareSet squares;
  for (const Threat& threat : board.threats()) {
    if (threat.route->kind == rule.kind) squares |= threat.route->from;
  }
  if (rule.topic != Topic::no_attacker || game.commands.size() > readable_game) return squares;
  for (const Command command : game.commands) squares |= board.occupied() & command.to;
  return squares;
}

std::optional<Finding> misjudged_capture(const Game& game, Rule rule, const Oracle& oracle) {
  const Board board = Board::of(game, game.commands.size());
  for (const Square from : board.over() ? SquareSet{} : accused(game, board, rule)) {
    const Side side = board[from].side();
    if (auto finding = misjudged(game, {from, board.captain(opponent(side))}, side, oracle)) return finding;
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
      return failure.after && failure.after < commands->size() && failure.field == Field::validity;
    };
    if (std::ranges::any_of(failures, ends_early)) continue;
    return std::ranges::count(failures, commands->size(), &Failure::after) == 0;
  }
  return false;
}

}  // namespace

void diagnose(Bug& bug, const Oracle& oracle) {
  Finding root = bug.finding;
  bug.root = root.identity;
  if (root.identity.suspects.empty() || root.failure.after != root.game.commands.size()) return;
  if (root.game.commands.size() <= readable_game) {
    if (needs_invalid_command(root.game, oracle)) {
      bug.root = {.name = "after an invalid command"};
      return bug.notes.push_back({About::needs_invalid_command});
    }
    if (const std::optional<Square> square = lingering_square(root, oracle)) {
      bug.root = {.name = "a vacated square"};
      return bug.notes.push_back({About::sees_vacated_square, {*square}});
    }
  }
  if (root.identity.field == Field::check)
    root = misjudged_capture(root.game, root.identity.suspects.front(), oracle).value_or(root);
  Rule& rule = root.identity.suspects.front();
  if (rule.topic == Topic::moves && accepted_in_the_open(root.game, oracle)) rule.topic = Topic::legs;
  bug.root = root.identity;
}

}  // namespace duckchess
