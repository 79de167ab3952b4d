#include "planner.hpp"

#include <algorithm>

#include "assignment.hpp"
#include "pathfinder.hpp"

namespace duckchess {
namespace {

/// Each piece with a role walks its own path. Whatever stands in the way steps aside, and a side with nothing
/// to do waits with a move that disturbs nothing.
class Planner {
 public:
  Planner(const Board& board, const Scene& scene, Rng& rng, const PlanOptions& options)
      : board_(board), scene_(scene), rng_(rng), options_(options) {}

  std::optional<std::vector<Command>> run() {
    const std::optional<Casting> casting = cast(board_, scene_, &rng_);
    if (board_.over() || !casting || static_cast<std::size_t>(casting->commands) > options_.most_commands)
      return std::nullopt;
    workload_ = casting->moves;
    for (std::size_t i = 0; i < scene_.roles.size(); ++i)
      actors_.push_back({casting->actors[i], scene_.roles[i].square});

    while (!ready()) {
      if (commands_.size() + scene_.cues.size() >= options_.most_commands || !play_one_of(next_moves()))
        return std::nullopt;
    }
    if (!perform() || commands_.size() > options_.most_commands) return std::nullopt;
    return commands_;
  }

 private:
  struct Actor {
    Square at;
    Square mark;
    std::vector<const Route*> path{};

    bool placed() const { return at == mark; }
  };

  SquareSet actor_squares(bool placed_only = false) const {
    SquareSet squares;
    for (const Actor& actor : actors_) {
      if (actor.placed() || !placed_only) squares |= actor.at;
    }
    return squares;
  }

  /// The pieces that give a check which the scene does not want.
  SquareSet hecklers() const {
    SquareSet squares;
    if (!scene_.calm) return squares;
    for (const Threat& threat : board_.threats()) {
      if (threat.open()) squares |= threat.route->from;
    }
    return squares - actor_squares();
  }

  bool ready() const {
    return std::ranges::all_of(actors_, &Actor::placed) && (board_.occupied() & scene_.empty).empty() &&
           scene_.first_turn().value_or(board_.to_move()) == board_.to_move() &&
           !(commands_.empty() && scene_.cues.empty()) && hecklers().empty();
  }

  /// The pieces that one of this side may take on its way.
  SquareSet prey(Side side) const {
    return options_.captures ? board_.pieces(opponent(side)) - board_.captains() - actor_squares()
                             : SquareSet{};
  }

  void find_way(Actor& actor) {
    const Side side = board_[actor.at].side();
    const SquareSet placed = actor_squares(true);
    const SquareSet leaving = actor_squares() | scene_.empty | scene_.cast_squares();
    const bool enemy_has_time = workload_[index(opponent(side))] < workload_[index(side)];
    const SquareSet edible = prey(side);
    Tolls tolls;
    for (const Square square : board_.occupied() - actor.at) {
      int toll = board_[square].is(side) || !enemy_has_time ? Tolls::move : 1;
      if (leaving.contains(square)) toll = placed.contains(square) ? 10 * Tolls::move : 1;
      tolls.crossing[square.index()] = toll + rng_.below(2);
      tolls.landing[square.index()] = edible.contains(square) ? 0 : toll;
    }
    for (int& toll : tolls.landing) toll += rng_.below(2);
    actor.path = find_path(board_, actor.at, actor.mark, tolls);
  }

  /// The squares that must be vacated for the actor to walk its path.
  SquareSet needs(const Actor& actor) const {
    SquareSet legs;
    SquareSet landings;
    for (const Route* route : actor.path) {
      legs |= route->legs;
      landings |= route->to;
    }
    return (legs | (landings - prey(board_[actor.at].side()))) - actor.at;
  }

  std::vector<Command> next_moves() {
    const SquareSet placed = actor_squares(true);
    SquareSet needed;
    SquareSet needed_now;
    for (Actor& actor : actors_) {
      if (actor.placed()) continue;
      if (actor.path.empty() || !(needs(actor) & placed).empty()) find_way(actor);
      if (actor.path.empty()) return {};
      needed |= needs(actor);
      needed_now |= needs(actor) & (actor.path[0]->legs | actor.path[0]->to);
    }

    std::vector<Command> steps;
    std::vector<Command> hasty_steps;  // Last steps, onto a square that another actor has yet to cross.
    SquareSet walkers;
    for (const Actor& actor : actors_) {
      if (actor.placed() ||
          !(needs(actor) & board_.occupied() & (actor.path[0]->legs | actor.path[0]->to)).empty())
        continue;
      walkers |= actor.at;
      const auto crosses = [&](const Actor& other) {
        return &other != &actor && needs(other).contains(actor.mark);
      };
      const bool hasty =
          actor.path.size() == 1 && std::ranges::any_of(actors_, crosses) && !needed.contains(actor.at);
      if (board_[actor.at].is(board_.to_move()))
        (hasty ? hasty_steps : steps).push_back(actor.path[0]->command());
    }

    const SquareSet reserved = needed | scene_.empty | scene_.cast_squares();
    const SquareSet ours = board_.pieces(board_.to_move());
    const SquareSet in_the_way = ours & (needed | (scene_.empty - actor_squares()) | hecklers());
    // An actor in the way first gives the others a chance to let it walk on.
    const SquareSet obstacles =
        in_the_way - walkers - (rng_.chance(70) ? actor_squares() - placed : SquareSet{});

    std::vector<Command> moves = idle_moves(board_, obstacles & needed_now, reserved);
    if (moves.empty()) moves = steps;
    if (moves.empty()) moves = idle_moves(board_, obstacles, reserved);
    if (moves.empty()) moves = make_room_for(obstacles, reserved);
    if (moves.empty() && rng_.chance(25)) moves = hasty_steps;
    if (moves.empty()) moves = waiting_moves(ours - actor_squares(), reserved);
    if (moves.empty()) moves = idle_moves(board_, ours, {});
    return moves;
  }

  /// For obstacles that cannot get clear in one move: any move of theirs, or else of their neighbours.
  std::vector<Command> make_room_for(SquareSet obstacles, SquareSet reserved) const {
    if (std::vector<Command> moves = idle_moves(board_, obstacles, {}); !moves.empty()) return moves;
    SquareSet around;
    for (const Square square : obstacles) {
      for (const Route& route : geometry().routes(board_[square].kind(), square))
        around |= route.legs | route.to;
    }
    return idle_moves(board_, around - actor_squares(), reserved | around);
  }

  std::vector<Command> waiting_moves(SquareSet movers, SquareSet avoid) const {
    const std::vector<Command> moves = idle_moves(board_, movers - board_.captains(), avoid);
    return moves.empty() ? idle_moves(board_, movers, avoid) : moves;
  }

  bool play_one_of(const std::vector<Command>& moves) {
    if (moves.empty()) return false;
    const Command move = options_.choose ? options_.choose(board_, moves) : rng_.pick(moves);
    for (Actor& actor : actors_) {
      if (actor.at != move.from) continue;
      actor.at = move.to;
      const bool on_path = !actor.path.empty() && actor.path[0]->to == move.to;
      actor.path.erase(actor.path.begin(), on_path ? actor.path.begin() + 1 : actor.path.end());
    }
    board_.move(move);
    commands_.push_back(move);
    return true;
  }

  bool perform() {
    SquareSet stage = scene_.empty | scene_.cast_squares();
    for (const Cue& cue : scene_.cues) stage |= footprint(board_, cue.command);
    for (const Cue& cue : scene_.cues) {
      if (!board_.over() && board_.to_move() != cue.turn &&
          !play_one_of(waiting_moves(board_.occupied() - stage, stage)))
        return false;
      board_.play(cue.command);
      commands_.push_back(cue.command);
    }
    return true;
  }

  Board board_;
  const Scene& scene_;
  Rng& rng_;
  const PlanOptions& options_;
  std::array<int, 2> workload_{};
  std::vector<Actor> actors_;
  std::vector<Command> commands_;
};

}  // namespace

std::optional<std::vector<Command>> plan(const Board& board, const Scene& scene, Rng& rng,
                                         const PlanOptions& options) {
  return Planner(board, scene, rng, options).run();
}

std::vector<Command> idle_moves(const Board& board, SquareSet movers, SquareSet avoid) {
  std::vector<Command> calm;
  std::vector<Command> checking;
  const Side side = board.to_move();
  for (const Square from : movers& board.pieces(side)) {
    for (const Route& route : geometry().routes(board[from].kind(), from)) {
      if (board[route.to] || avoid.contains(route.to) || !board.blockers(route).empty()) continue;
      const bool aims = geometry().route(route.kind, route.to, board.captain(opponent(side))) != nullptr;
      (aims ? checking : calm).push_back(route.command());
    }
  }
  return calm.empty() ? checking : calm;
}

SquareSet footprint(const Board& board, Command command) {
  SquareSet squares;
  if (command.from.on_board()) squares |= command.from;
  if (command.to.on_board()) squares |= command.to;
  if (const Route* const route = board.route(command)) squares |= route->legs;
  return squares;
}

}  // namespace duckchess
