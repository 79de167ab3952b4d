#include "experiments.hpp"

#include <algorithm>

#include "generate/generator.hpp"
#include "plan/planner.hpp"
#include "shrink/excerpts.hpp"

namespace duckchess {
namespace {

constexpr std::size_t longest_setup = 30;

bool needs_latest_move(const Sample& sample) {
  return !sample.question.about_check || sample.question.situation->over ||
         std::ranges::any_of(sample.conditions, [](const Condition& each) {
           return each.fact == Fact::piece_just_moved || each.fact == Fact::just_captured;
         });
}

bool needs_history(const Sample& sample) {
  return sample.observation->ply.before->over ||
         std::ranges::any_of(sample.conditions, is_about_history, &Condition::fact);
}

Scene scene_for_route(const Route& route, Side side, bool about_check) {
  Scene scene{.calm = about_check};
  scene.put(route.from, {side, route.kind});
  scene.keep_empty(route.legs);
  if (about_check) {
    scene.put(route.to, {opponent(side), Kind::captain});
  } else {
    scene.commands = {{route.command(), side}};
  }
  return scene;
}

/// Fills or empties one square near the piece.
void toggle_square(Scene& scene, const Question& question, Rng& rng) {
  const auto between = [&](int a, int b) { return rng.between(std::min(a, b) - 1, std::max(a, b) + 1); };
  const int x = between(question.from.x, question.to.x);
  const Square square(x, between(question.from.y, question.to.y));
  if (!square.on_board() || square == question.from || square == question.to) return;
  if (std::erase_if(scene.placements, [&](const Placement& each) { return each.square == square; }) > 0) {
    scene.keep_empty(square);
  } else {
    scene.empty -= square;
    scene.put(square, {});
  }
}

std::optional<Scene> variation_of(const Sample& sample, Rng& rng) {
  const Question& question = sample.question;
  Scene scene = rng.chance(50) ? scene_of(sample) : loosened(scene_of(sample));
  const auto shift = [&] { return rng.between(-3, 3); };
  switch (rng.below(8)) {
    case 0:
    case 1:
      return scene;
    case 2:
    case 3: {
      const int x = shift();
      return scene.moved({}, x, shift());
    }
    case 4:
      return scene.moved(rng.pick(all_symmetries), 0, 0);
    case 5:
    case 6:
      toggle_square(scene, question, rng);
      return scene;
    default: {  // Another step, or another kind of piece, on one of the same squares.
      const Kind kind = rng.chance(50) ? question.piece().kind() : rng.pick(all_kinds);
      const bool same_source = rng.chance(50);
      const Route* route = &rng.pick(geometry().routes(kind, same_source ? question.from : question.to));
      if (!same_source) route = geometry().route(kind, route->to, route->from);
      return scene_for_route(*route, rng.pick(all_sides), question.about_check);
    }
  }
}

class Experiment {
 public:
  explicit Experiment(const Edits& edits) : played_(edits, std::nullopt, contest_command_limit) {}

  const Game& game() const { return game_; }
  const Board& board() const { return played_.now().board; }
  bool can_go_on() const {
    return played_.known() && game_.commands.size() + longest_setup < contest_command_limit;
  }

  /// Gives a command that is meant for the program's board.
  void give(Command meant) {
    const Command command = played_.as_read(meant);
    if (command.on_board() && played_.known() && game_.commands.size() < contest_command_limit)
      played_.play(game_.commands.emplace_back(command));
  }

  void repeat_history(const Observation& seen, std::size_t left_out) {
    for (std::size_t i = 0; i + left_out < seen.index; ++i)
      give(played_.as_read(seen.source->game.commands[i]));
  }

  /// Does nothing unless the program should accept every move that sets the scene up.
  void set_up(const Scene& scene, Rng& rng) {
    const std::optional<std::vector<Command>> commands =
        plan(board(), scene, rng, {.most_commands = longest_setup, .captures = false});
    if (!commands) return;
    EditedGame trial = played_;
    for (std::size_t i = 0; i + scene.commands.size() < commands->size(); ++i) {
      if (!trial.play(trial.as_read((*commands)[i])).valid()) return;
    }
    for (const Command command : *commands) give(command);
  }

 private:
  EditedGame played_;
  Game game_;
};

}  // namespace

Scene scene_of(const Sample& sample) {
  const Question& question = sample.question;
  const Ply& ply = sample.observation->ply;
  SquareSet squares = footprint(question.situation->board, {question.from, question.to});
  for (const Condition& condition : sample.conditions) {
    const Square asked = square_asked(condition, question);
    if ((condition.fact == Fact::occupied || condition.fact == Fact::occupied_ahead) && asked.on_board())
      squares |= asked;
  }
  Scene scene{.calm = question.about_check};
  const Board* board = &question.situation->board;
  if (needs_latest_move(sample)) {
    board = &ply.before->board;
    squares |= footprint(*board, ply.command);
    scene.commands = {{ply.command, board->to_move()}};
  } else if (std::ranges::count(sample.conditions, Fact::side_just_moved, &Condition::fact) > 0) {
    scene.to_move = board->to_move();
  }
  for (const Square square : squares & board->occupied()) scene.put(square, (*board)[square]);
  scene.keep_empty(squares - board->occupied());
  return scene;
}

Game plan_experiment(const Edits& edits, std::span<const std::vector<Sample>> samples, Rng& rng) {
  constexpr std::size_t scenes_for_each = 24;
  constexpr std::size_t most_scenes = 160;
  Experiment experiment(edits);
  // No scene can say how a game came about, so for that the game is played again, to just before the sample.
  if (const Sample& first = rng.pick(rng.pick(samples));
      needs_history(first) && !first.observation->source->game.start) {
    const bool over = first.observation->ply.before->over;
    experiment.repeat_history(*first.observation, over || rng.chance(50) ? 0 : rng.below(8));
    if (!over && rng.chance(50)) experiment.give(first.observation->ply.command);
  }
  const std::size_t scenes = std::min(most_scenes, scenes_for_each * (1 + samples.size()));
  for (std::size_t i = rng.below(samples.size()), tries = 0; tries < scenes && experiment.can_go_on();
       ++i, ++tries) {
    const Board& board = experiment.board();
    if (board.over() && !board.occupied().empty()) {
      const Square from = rng.pick(board.occupied());
      experiment.give(rng.pick(geometry().routes(board[from].kind(), from)).command());
    } else if (const std::optional<Scene> scene = variation_of(rng.pick(samples[i % samples.size()]), rng)) {
      experiment.set_up(*scene, rng);
    }
  }
  return experiment.game();
}

Game random_experiment(const Edits& edits, Rng& rng) {
  Experiment experiment(edits);
  Generator generator(rng, {.commands = contest_command_limit - longest_setup});
  for (std::size_t i = 0;
       i < contest_command_limit && experiment.can_go_on() && !experiment.board().occupied().empty(); ++i)
    experiment.give(generator.next(experiment.board()));
  return experiment.game();
}

}  // namespace duckchess
