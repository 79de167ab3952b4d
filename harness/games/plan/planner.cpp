#include "planner.hpp"

#include <algorithm>

#include "assignment.hpp"
#include "pathfinder.hpp"

namespace duckchess {
namespace {

/// Each piece with a placement walks its own path. Whatever stands in the way steps aside, and a side with
/// nothing to do waits with a move that disturbs nothing.
class Planner {
 public:
  Planner(const Board& board, const Scene& scene, Rng& rng, const PlanOptions& options)
      : board_(board), scene_(scene), rng_(rng), options_(options) {}

  std::optional<std::vector<Command>> run() {
    const std::optional<Assignment> assignment = assign_pieces(board_, scene_, &rng_);
    if (board_.over() || !assignment ||
        static_cast<std::size_t>(assignment->commands) > options_.most_commands)
      return std::nullopt;
    workload_ = assignment->moves;
    for (std::size_t i = 0; i < scene_.placements.size(); ++i)
      walkers_.push_back({assignment->pieces[i], scene_.placements[i].square});

    while (!ready()) {
      if (commands_.size() + scene_.commands.size() >= options_.most_commands || !play_one_of(next_moves()))
        return std::nullopt;
    }
    if (!give_commands() || commands_.size() > options_.most_commands) return std::nullopt;
    return commands_;
  }

 private:
  // Two walkers may each be in the other's way. Waiting usually gives the shorter game, but only pushing on
  // ends a deadlock, so each of these is left to chance.
  static constexpr int walker_waits_percent = 70;  // Rather than leave its own path to let another pass.
  static constexpr int haste_percent = 25;         // Rather than wait for others to cross its goal.

  /// What the side to move could do.
  struct Choices {
    std::vector<Command> steps;
    std::vector<Command> hasty_steps;  ///< Last steps, onto a square that another walker has yet to cross.
    SquareSet obstacles;               ///< Its pieces that stand in some walker's way.
    SquareSet needed_now;              ///< The squares that some walker's next step needs.
    SquareSet reserved;                ///< The squares that the scene or any path needs.
  };

  struct Walker {
    Square at;
    Square goal;
    std::vector<const Route*> path{};

    bool placed() const { return at == goal; }
  };

  SquareSet walker_squares(bool placed_only = false) const {
    SquareSet squares;
    for (const Walker& walker : walkers_) {
      if (walker.placed() || !placed_only) squares |= walker.at;
    }
    return squares;
  }

  /// The pieces that give a check which the scene does not want.
  SquareSet unwanted_checkers() const {
    SquareSet squares;
    if (!scene_.calm) return squares;
    for (const Threat& threat : board_.threats()) {
      if (threat.open()) squares |= threat.route->from;
    }
    return squares - walker_squares();
  }

  bool ready() const {
    return std::ranges::all_of(walkers_, &Walker::placed) && (board_.occupied() & scene_.empty).empty() &&
           scene_.first_turn().value_or(board_.to_move()) == board_.to_move() &&
           !(commands_.empty() && scene_.commands.empty()) && unwanted_checkers().empty();
  }

  /// The pieces that one of this side may take on its way.
  SquareSet capturable(Side side) const {
    return options_.captures ? board_.pieces(opponent(side)) - board_.captains() - walker_squares()
                             : SquareSet{};
  }

  void find_way(Walker& walker) {
    const Side side = board_[walker.at].side();
    const SquareSet placed = walker_squares(true);
    const SquareSet leaving = walker_squares() | scene_.empty | scene_.filled_squares();
    const bool enemy_has_time = workload_[index(opponent(side))] < workload_[index(side)];
    const SquareSet takeable = capturable(side);
    Tolls tolls;
    for (const Square square : board_.occupied() - walker.at) {
      int toll = board_[square].is(side) || !enemy_has_time ? Tolls::move : 1;
      if (leaving.contains(square)) toll = placed.contains(square) ? 10 * Tolls::move : 1;
      tolls.crossing[square.index()] = toll + rng_.below(2);
      tolls.landing[square.index()] = takeable.contains(square) ? 0 : toll;
    }
    for (int& toll : tolls.landing) toll += rng_.below(2);
    walker.path = find_path(board_, walker.at, walker.goal, tolls);
  }

  /// The squares that must be vacated for the walker to walk its path.
  SquareSet needs(const Walker& walker) const {
    SquareSet legs;
    SquareSet landings;
    for (const Route* route : walker.path) {
      legs |= route->legs;
      landings |= route->to;
    }
    return (legs | (landings - capturable(board_[walker.at].side()))) - walker.at;
  }

  std::vector<Command> next_moves() {
    const SquareSet placed = walker_squares(true);
    SquareSet needed;
    SquareSet needed_now;
    for (Walker& walker : walkers_) {
      if (walker.placed()) continue;
      if (walker.path.empty() || !(needs(walker) & placed).empty()) find_way(walker);
      if (walker.path.empty()) return {};
      needed |= needs(walker);
      needed_now |= needs(walker) & (walker.path[0]->legs | walker.path[0]->to);
    }

    std::vector<Command> steps;
    std::vector<Command> hasty_steps;
    SquareSet unhindered;
    for (const Walker& walker : walkers_) {
      if (walker.placed() ||
          !(needs(walker) & board_.occupied() & (walker.path[0]->legs | walker.path[0]->to)).empty())
        continue;
      unhindered |= walker.at;
      const auto crosses = [&](const Walker& other) {
        return &other != &walker && needs(other).contains(walker.goal);
      };
      const bool hasty =
          walker.path.size() == 1 && std::ranges::any_of(walkers_, crosses) && !needed.contains(walker.at);
      if (board_[walker.at].is(board_.to_move()))
        (hasty ? hasty_steps : steps).push_back(walker.path[0]->command());
    }

    const SquareSet reserved = needed | scene_.empty | scene_.filled_squares();
    const SquareSet ours = board_.pieces(board_.to_move());
    const SquareSet in_the_way = ours & (needed | (scene_.empty - walker_squares()) | unwanted_checkers());
    const SquareSet spared = rng_.chance(walker_waits_percent) ? walker_squares() - placed : SquareSet{};
    return best_moves({steps, hasty_steps, in_the_way - unhindered - spared, needed_now, reserved});
  }

  /// The first of these that the side can do: clear a step that is due, take a step, clear a later step, make
  /// room for that, take a hasty step, wait without harm, or make any quiet move at all.
  std::vector<Command> best_moves(const Choices& choices) {
    const auto& [steps, hasty_steps, obstacles, needed_now, reserved] = choices;
    const SquareSet ours = board_.pieces(board_.to_move());
    std::vector<Command> moves = idle_moves(board_, obstacles & needed_now, reserved);
    if (moves.empty()) moves = steps;
    if (moves.empty()) moves = idle_moves(board_, obstacles, reserved);
    if (moves.empty()) moves = make_room_for(obstacles, reserved);
    if (moves.empty() && rng_.chance(haste_percent)) moves = hasty_steps;
    if (moves.empty()) moves = waiting_moves(ours - walker_squares(), reserved);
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
    return idle_moves(board_, around - walker_squares(), reserved | around);
  }

  std::vector<Command> waiting_moves(SquareSet movers, SquareSet avoid) const {
    const std::vector<Command> moves = idle_moves(board_, movers - board_.captains(), avoid);
    return moves.empty() ? idle_moves(board_, movers, avoid) : moves;
  }

  bool play_one_of(const std::vector<Command>& moves) {
    if (moves.empty()) return false;
    const Command move = options_.choose ? options_.choose(board_, moves) : rng_.pick(moves);
    for (Walker& walker : walkers_) {
      if (walker.at != move.from) continue;
      walker.at = move.to;
      const bool on_path = !walker.path.empty() && walker.path[0]->to == move.to;
      walker.path.erase(walker.path.begin(), on_path ? walker.path.begin() + 1 : walker.path.end());
    }
    board_.move(move);
    commands_.push_back(move);
    return true;
  }

  bool give_commands() {
    SquareSet used = scene_.empty | scene_.filled_squares();
    for (const SceneCommand& given : scene_.commands) used |= footprint(board_, given.command);
    for (const SceneCommand& given : scene_.commands) {
      if (!board_.over() && board_.to_move() != given.turn &&
          !play_one_of(waiting_moves(board_.occupied() - used, used)))
        return false;
      board_.play(given.command);
      commands_.push_back(given.command);
    }
    return true;
  }

  Board board_;
  const Scene& scene_;
  Rng& rng_;
  const PlanOptions& options_;
  std::array<int, 2> workload_{};
  std::vector<Walker> walkers_;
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
