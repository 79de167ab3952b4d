#include "shapes.hpp"

#include <algorithm>
#include <bit>

#include "games/plan/feature_scenes.hpp"
#include "games/plan/planner.hpp"
#include "generator.hpp"

namespace duckchess {
namespace {

class Shaper {
 public:
  Shaper(Game& game, Rng& rng, std::size_t length)
      : game_(game), rng_(rng), length_(length), board_(Board::of(game)) {
    for (const Command command : game.commands) measure(command);
  }

  void run(const Stretch& stretch) {
    const std::size_t before = meter_.amount(Measure::total, stretch.event);
    const bool in_a_row = stretch.interrupted_percent == 0 &&
                          !milestones(Measure::run, stretch.event).empty() &&
                          stretch.event != Event::capture;  // Captures seldom come in a row unplanned.
    const auto so_far = [&] {
      return in_a_row ? meter_.current_run(stretch.event)
                      : meter_.amount(Measure::total, stretch.event) - before;
    };
    while (so_far() < stretch.count && has_room() && !(board_.over() && !follows_end(stretch.event))) {
      give(rng_.chance(stretch.interrupted_percent) ? rng_.pick(std::array{Event::no_capture, Event::invalid})
                                                    : stretch.event);
    }
    for (const Event event :
         {Event::no_capture, Event::invalid, Event::no_capture, Event::check, Event::invalid, Event::capture,
          Event::no_check, Event::blocked, Event::after_end}) {
      give(event);
    }
    while (has_room()) give(rng_.pick(all_events));
  }

 private:
  static bool follows_end(Event event) {
    return event == Event::after_end || event == Event::loser_moves_after_end ||
           event == Event::winner_moves_after_end;
  }
  bool has_room() const { return game_.commands.size() < length_; }

  void measure(Command command) {
    meter_.add(board_, command);
    board_.play(command);
  }
  void play(Command command) {
    if (has_room()) measure(game_.commands.emplace_back(command));
  }

  /// Plays the event if it can, and otherwise at least one command that brings it nearer.
  void give(Event event) {
    if (const std::optional<Command> command = is_move(event) ? find_move(event) : find_invalid(event))
      return play(*command);
    if (const std::optional<FeatureId> goal = goal_before(event); goal && reach(*goal)) return;
    const std::optional<Command> last = meter_.last_move(board_.to_move());
    if (event == Event::repetition && last && board_.allows({last->to, last->from}))
      return play({last->to, last->from});
    const std::optional<Command> waiting = find_move(Event::no_capture);
    play(waiting ? *waiting : any_command());
  }

  std::optional<Command> find_move(Event event) {
    std::vector<Command> moves = board_.moves();
    const bool last_piece = board_.occupied().size() == 2;
    while (!moves.empty()) {
      std::swap(moves[rng_.below(moves.size())], moves.back());
      const Command move = moves.back();
      moves.pop_back();
      const Piece victim = board_[move.to];
      const bool spared = victim && (event != Event::capture || (victim.is(Kind::captain) && !last_piece));
      if (!spared && meter_.would_be(event, board_, move)) return move;
    }
    return std::nullopt;
  }

  std::optional<Command> find_invalid(Event event) {
    constexpr int tries = 200;  // The rarest refusal is about one in twenty of any_command().
    for (int i = 0; i < tries && (board_.over() || !follows_end(event)); ++i) {
      const bool repeat = event == Event::same_command && i == 0 && !game_.commands.empty();
      const Command command = repeat ? game_.commands.back() : any_command();
      if (meter_.would_be(event == Event::same_command ? Event::invalid : event, board_, command))
        return command;
    }
    return std::nullopt;
  }

  /// Mostly one that looks like a move, as those are what a confused program accepts.
  Command any_command() {
    const Square from = rng_.chance(85) ? rng_.pick(board_.occupied()) : rng_.pick(all_squares);
    if (rng_.chance(10)) return {from, from};
    if (rng_.chance(15)) return {from, rng_.pick(all_squares)};
    return rng_.pick(geometry().routes(board_[from] ? board_[from].kind() : rng_.pick(all_kinds), from))
        .command();
  }

  /// A feature to plan for, if waiting moves would hardly ever make the event possible.
  std::optional<FeatureId> goal_before(Event event) {
    Side attacker = rng_.pick(all_sides);
    Kind kind = rng_.pick(all_kinds);
    const bool takes_captain =
        follows_end(event) || (event == Event::capture && board_.occupied().size() == 2);
    if (takes_captain) return feature_index().id(Family::end_piece, Side::red, kind);
    if (event == Event::capture) return feature_index().id(Family::material, Side::red, 2);
    if (const auto checking = std::ranges::find(all_kinds, event, check_by); checking != all_kinds.end()) {
      kind = *checking;
    } else if (event == Event::red_in_check || event == Event::blue_in_check) {
      attacker = event == Event::red_in_check ? Side::blue : Side::red;
    } else if (event != Event::check && event != Event::invalid_during_check) {
      return std::nullopt;
    }
    return feature_index().id(Family::check_change, attacker, kind, Change::given);
  }

  /// Plays the shortest of a few plans for the feature.
  bool reach(FeatureId feature) {
    constexpr int tries = 12;
    std::vector<Command> shortest;
    for (int i = 0; i < tries; ++i) {
      const std::optional<Scene> scene = scene_for(feature, board_, rng_);
      const PlanOptions options{.most_commands = shortest.empty() ? 20 : shortest.size() - 1,
                                .captures = false};
      if (auto commands = scene ? plan(board_, *scene, rng_, options) : std::nullopt)
        shortest = std::move(*commands);
    }
    for (const Command command : shortest) play(command);
    return !shortest.empty();
  }

  Game& game_;
  Rng& rng_;
  std::size_t length_;
  Board board_;
  ShapeMeter meter_;
};

}  // namespace

void extend_with_stretch(Game& game, Rng& rng, const Stretch& stretch, std::size_t length) {
  Shaper(game, rng, length).run(stretch);
}

void extend_uniformly(Game& game, Rng& rng, std::size_t length) {
  while (game.commands.size() < length) {
    const Square from = rng.pick(all_squares);
    game.commands.push_back({from, rng.pick(all_squares)});
  }
}

void extend_with_any_shape(Game& game, Rng& rng, std::size_t length) {
  if (rng.chance(5)) return extend_uniformly(game, rng, length);
  const Event event = rng.pick(all_events);
  std::size_t count = 1 + rng.below(length - game.commands.size() + 1);
  if (rng.chance(40)) count = std::bit_floor(count) + rng.below(3) - 1;  // Where counters wrap.
  extend_with_stretch(game, rng, {event, count, rng.chance(70) ? 0 : rng.between(1, 30)}, length);
}

Game game_of_length(Rng& rng, std::size_t length) {
  while (true) {
    Game game = generate_game(rng, {.commands = length});
    if (length == 0) return game;
    const std::vector<Command> moves = Board::of(game, length - 1).moves();
    if (moves.empty()) continue;
    game.commands.back() = rng.pick(moves);
    return game;
  }
}

}  // namespace duckchess
