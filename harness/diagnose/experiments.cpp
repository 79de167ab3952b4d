#include "diagnose/experiments.hpp"

#include "games/generate/generator.hpp"
#include "games/plan/feature_scenes.hpp"
#include "games/plan/planner.hpp"
#include "shrink/excerpts.hpp"

namespace duckchess {
namespace {

class Experiment {
 public:
  Experiment(const Edits& edits, Rng& rng) : edits_(edits), rng_(rng), played_(edits, std::nullopt) {}

  Game run(std::span<const std::vector<Sample>> samples) {
    constexpr int commands_after_the_end = 30;
    constexpr int most_between_scenes = 12;
    const bool captains_stay = samples.empty() && rng_.chance(50);
    Generator generator(rng_, {.commands = contest_command_limit - longest_setup, .busy = !samples.empty()});
    for (std::size_t turn = 0, late = 0;
         turn < contest_command_limit && late < commands_after_the_end && can_go_on(); ++turn) {
      const Sample* const sample = samples.empty() ? nullptr : &rng_.pick(samples[turn % samples.size()]);
      if (sample != nullptr) try_again(*sample, turn == 0);
      for (int left = rng_.between(1, most_between_scenes); left > 0 && can_go_on(); --left) {
        if (played_.now().over) ++late;
        const bool is_like_the_sample = sample != nullptr && rng_.chance(40);
        const Command command =
            is_like_the_sample ? same_step_here(sample->question) : generator.next(board());
        // Half of ordinary play leaves the captains alone, to tell apart a program that loses track of them.
        if (!captains_stay || !touches_a_captain(command)) give(command);
      }
    }
    return game_;
  }

 private:
  void try_again(const Sample& sample, bool is_first) {
    constexpr int sweep_percent = 8;  // Each takes the room of five scenes.
    if (!board().over()) set_up(is_first && rng_.chance(35) ? scene_of(sample) : variation_of(sample));
    if (!sample.question.about_check && rng_.chance(sweep_percent)) sweep(sample.question.piece().kind());
  }

  bool touches_a_captain(Command command) const {
    return command.on_board() && !(board().captains() & (SquareSet(command.from) | command.to)).empty();
  }

  static constexpr std::size_t longest_setup = 30;

  const Board& board() const { return played_.now().board; }

  bool can_go_on() const {
    return played_.known() && !board().occupied().empty() &&
           game_.commands.size() + longest_setup < contest_command_limit;
  }

  /// Gives a command that is meant for the program's board.
  void give(Command meant) {
    const Command command = played_.as_read(meant);
    if (command.on_board() && played_.known()) played_.play(game_.commands.emplace_back(command));
  }

  /// Does nothing unless the program should accept every move that sets the scene up.
  void set_up(const std::optional<Scene>& scene) {
    const auto commands =
        scene ? plan(board(), *scene, rng_, {.most_commands = longest_setup, .captures = false})
              : std::nullopt;
    if (!commands) return;
    EditedGame trial = played_;
    for (std::size_t i = 0; i + scene->commands.size() < commands->size(); ++i) {
      if (!trial.play(trial.as_read((*commands)[i])).valid()) return;
    }
    for (const Command command : *commands) give(command);
  }

  /// A piece of that kind whose turn it is, or else any.
  Square pick_piece(Kind kind) {
    SquareSet alike;
    for (const Square square : board().pieces(board().to_move())) {
      if (board()[square].is(kind)) alike |= square;
    }
    return rng_.pick(alike.empty() ? board().occupied() : alike);
  }

  /// Tries every target that one such piece should be refused, for a step too many.
  void sweep(Kind kind) {
    const Square from = pick_piece(kind);
    auto targets = all_squares;
    rng_.shuffle(targets);
    for (const Square to : targets) {
      if (can_go_on() && !played_.accepts(played_.as_read({from, to}))) give({from, to});
    }
  }

  /// It takes no captain, which would end the game.
  Command same_step_here(const Question& like) {
    const Square from = pick_piece(like.piece().kind());
    const Square to(from.x + like.step().x, from.y + like.step().y);
    return {from, to.on_board() && board()[to].is(Kind::captain) ? Square(-1, -1) : to};
  }

  /// Just what the sample is thought to need, and no bystander.
  Scene scene_of(const Sample& sample) {
    const auto& [ply, question] = sample;
    SquareSet squares = footprint(question.state->board, {question.from, question.to});
    for (const RuleEdit& edit : edits_.rules) {
      for (const Relative where : edit.tested) {
        if (edit.applies_to(question) && question.beside(where).on_board()) squares |= question.beside(where);
      }
    }
    Scene scene{.to_move = question.state->board.to_move(), .calm = question.about_check};
    const Board* shown = &question.state->board;
    if (!question.about_check || question.state->over || rng_.chance(50)) {
      shown = &ply.before->board;
      squares |= footprint(*shown, ply.command);
      scene.commands = {{ply.command, shown->to_move()}};
    }
    for (const Square square : squares & shown->occupied()) scene.put(square, (*shown)[square]);
    scene.keep_empty(squares - shown->occupied());
    return scene;
  }

  /// As a move or as a check, whichever the sample was.
  Scene scene_for_step(Piece piece, Square from, Square to) {
    Scene scene{.calm = true};
    scene.put(from, piece);
    if (const Route* const route = geometry().route(piece.kind(), from, to)) scene.keep_empty(route->legs);
    if (rng_.chance(50) || !scene.put(to, {opponent(piece.side()), Kind::captain}))
      scene.commands = {{{from, to}, piece.side()}};
    return scene;
  }

  std::optional<Scene> variation_of(const Sample& sample) {
    const Question& question = sample.question;
    // A game ends only once, so other endings must be tried on purpose.
    if (sample.ply.after->over && rng_.chance(60)) {
      const bool by_kind = rng_.chance(35);
      const Side winner = rng_.pick(all_sides);
      const int kind = by_kind ? static_cast<int>(rng_.pick(all_kinds)) : 0;
      return scene_for(feature_index().id(by_kind ? Family::ending : Family::end_state, winner, kind,
                                          rng_.below(2) + (by_kind ? 0 : 1)),
                       board(), rng_);
    }
    Scene scene = rng_.chance(50) ? scene_of(sample) : loosened(scene_of(sample));
    const auto near = [&](int a, int b) { return rng_.between(std::min(a, b) - 1, std::max(a, b) + 1); };
    switch (rng_.below(6)) {
      case 0:
        return scene;
      case 1: {
        const int x = rng_.between(-3, 3);
        return scene.moved({}, x, rng_.between(-3, 3));
      }
      case 2:
        return scene.moved(rng_.pick(all_symmetries), 0, 0);
      case 3: {  // One square near the piece is filled, or emptied.
        const int x = near(question.from.x, question.to.x);
        const Square square(x, near(question.from.y, question.to.y));
        if (!square.on_board() || square == question.from) return scene;
        scene.empty -= square;
        std::erase_if(scene.placements, [&](const Placement& each) { return each.square == square; }) > 0
            ? scene.keep_empty(square)
            : scene.put(square, {});
        return scene;
      }
      case 4:
        return scene_for_step({rng_.pick(all_sides), question.piece().kind()}, question.from, question.to);
      default: {  // Another step, or another kind of piece, on one of the same squares.
        const Kind kind = rng_.chance(50) ? question.piece().kind() : rng_.pick(all_kinds);
        const Piece piece(rng_.pick(all_sides), kind);
        const bool same_source = rng_.chance(50);
        const Route& route = rng_.pick(geometry().routes(kind, same_source ? question.from : question.to));
        return same_source ? scene_for_step(piece, route.from, route.to)
                           : scene_for_step(piece, route.to, route.from);
      }
    }
  }

  const Edits& edits_;
  Rng& rng_;
  EditedGame played_;
  Game game_;
};

}  // namespace

Game plan_experiment(const Edits& edits, std::span<const std::vector<Sample>> samples, Rng& rng) {
  return Experiment(edits, rng).run(samples);
}

}  // namespace duckchess
