#include "replanning.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "excerpts.hpp"
#include "games/coverage/observe.hpp"
#include "games/plan/assignment.hpp"
#include "games/plan/capture_spree.hpp"
#include "games/plan/feature_scenes.hpp"
#include "games/plan/planner.hpp"
#include "games/plan/threat_scenes.hpp"

namespace duckchess {
namespace {

// Budgets. Plans cost only the harness's time, and runs the program's, so there are many plans to each run.
constexpr std::size_t longest_plan = 80;
constexpr int plans_to_try_a_scene = 6;       // Enough to get some game for it.
constexpr int plans_to_rank_a_scene = 4;      // For each of the many places where it could stand.
constexpr int plans_to_perfect_a_scene = 30;  // For one that is known to fail.
constexpr int runs_to_perfect_a_scene = 3;
constexpr std::size_t places_planned = 200;  // The most promising of all the places for a scene.
constexpr int draws_for_a_feature = 600;     // Scenes that show it, of which the cheapest are planned.
constexpr std::size_t scenes_planned_for_a_feature = 24;
constexpr std::size_t threats_combined = 24;
constexpr std::size_t runs_of_each_length = 16;

constexpr std::size_t lengths_tried = 5;
constexpr std::size_t short_enough = 24;  // Below this, a game's length is not the reason that it fails.

constexpr Command idle{};  // "0 0 0 0" is invalid in every position.

const Board& usual_board() {
  static const Board board = Board::of({});
  return board;
}

/// How long a game from the usual start may be, if it is to beat the best.
std::size_t room(const Search& search) {
  if (search.best().game.start) return longest_plan;
  return std::min(longest_plan, std::max<std::size_t>(search.core().commands.size(), 1) - 1);
}

/// The shortest of several plans for the scene that could show the failure.
std::optional<Game> best_plan(Search& search, const Scene& scene, int tries, std::size_t most) {
  std::optional<Game> best;
  for (int i = 0; i < tries && !search.out_of_time(); ++i) {
    std::optional<std::vector<Command>> commands =
        plan(usual_board(), scene, search.rng(), {.most_commands = most, .captures = i % 4 != 3});
    if (!commands) continue;
    Game game{std::nullopt, std::move(*commands)};
    if (!search.plausible(game)) continue;
    most = game.commands.size() - 1;
    best = std::move(game);
  }
  return best;
}

/// The `count` scenes that look cheapest, of those that might take no more than `most` commands.
std::vector<Scene> cheapest(const std::vector<Scene>& scenes, std::size_t count, std::size_t most) {
  std::vector<std::pair<int, std::size_t>> ranking;
  std::unordered_set<std::uint64_t> seen;
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    std::uint64_t signature = 0;
    const auto add = [&](int part) { signature = Rng(signature + part).next(); };
    for (const Placement& placement : scenes[i].placements)
      add(Piece::codes * placement.square.index() + placement.piece.code());
    for (const Square square : scenes[i].empty) add(-square.index());
    if (!seen.insert(signature).second) continue;
    const std::optional<Assignment> assignment = assign_pieces(usual_board(), scenes[i]);
    if (assignment && static_cast<std::size_t>(assignment->commands) <= most)
      ranking.emplace_back(assignment->commands, i);
  }
  std::ranges::sort(ranking);
  ranking.resize(std::min(ranking.size(), count));
  std::vector<Scene> chosen;
  chosen.reserve(ranking.size());
  for (const auto& [length, i] : ranking) chosen.push_back(scenes[i]);
  return chosen;
}

void plan_cheapest(Search& search, const std::vector<Scene>& scenes, std::size_t count,
                   std::vector<Game>& games) {
  const std::size_t most = room(search);
  for (const Scene& scene : cheapest(scenes, count, most)) {
    if (std::optional<Game> game = best_plan(search, scene, plans_to_rank_a_scene, most))
      games.push_back(std::move(*game));
  }
}

/// Runs the shortest games first. A few of each length, so that the budget also reaches the longer ones.
void try_shortest_first(Search& search, std::vector<Game> games) {
  search.rng().shuffle(games);
  std::ranges::stable_sort(games, {}, [](const Game& game) { return game.commands.size(); });
  std::vector<std::size_t> tried(longest_plan + 1);
  const std::size_t last_run = search.runs() + lengths_tried * runs_of_each_length;
  for (const Game& game : games) {
    if (game.commands.size() > room(search) || search.runs() >= last_run) return;
    if (tried[game.commands.size()]++ < runs_of_each_length && search.improves(game)) return;
  }
}

std::vector<Scene> everywhere(const Scene& scene) {
  std::vector<Scene> scenes;
  for (const Scene& form : {scene, loosened(scene)}) {
    for (const Symmetry symmetry : all_symmetries) {
      for (int x = 1 - rows; x < rows; ++x) {
        for (int y = 1 - columns; y < columns; ++y) {
          if (std::optional<Scene> moved = form.moved(symmetry, x, y)) scenes.push_back(std::move(*moved));
        }
      }
    }
  }
  return scenes;
}

/// Plans the scene where it stands, many times over, and then elsewhere.
void plan_cheaply(Search& search, const Scene& scene) {
  for (const Scene& form : {scene, loosened(scene)}) {
    for (int round = 0; round < runs_to_perfect_a_scene; ++round) {
      if (std::optional<Game> game = best_plan(search, form, plans_to_perfect_a_scene, room(search)))
        search.improves(std::move(*game));
    }
  }
  std::vector<Game> games;
  plan_cheapest(search, everywhere(scene), places_planned, games);
  try_shortest_first(search, std::move(games));
}

/// The broad features of the last command, for both sides.
std::vector<FeatureId> related_features(const Game& game) {
  std::vector<FeatureId> shown;
  observe(Board::of(game, game.commands.size() - 1), game.commands.back(), shown);
  std::vector<FeatureId> features;
  for (const FeatureId id : shown) {
    const Feature feature = feature_index().feature(id);
    if (info(feature.family).breadth == Breadth::fine || feature.family == Family::material) continue;
    features.push_back(id);
    if (info(feature.family).sided)
      features.push_back(
          feature_index().id(feature.family, opponent(feature.side), feature.first, feature.second));
  }
  std::ranges::sort(features);
  features.erase(std::unique(features.begin(), features.end()), features.end());
  return features;
}

/// The features that differ from this one only in the direction or distance that the piece goes.
std::vector<FeatureId> siblings(FeatureId id) {
  const Geometry& all = geometry();
  const Feature feature = feature_index().feature(id);
  const Axis axis = info(feature.family).first;
  std::map<int, Kind> kinds;
  const std::span<const Route> routes = axis == Axis::near_step ? all.near_routes() : all.routes();
  for (const Route& route : routes) {
    if (axis == Axis::step || axis == Axis::near_step) kinds[route.step] = route.kind;
    if (axis == Axis::heading) kinds[all.heading(route)] = route.kind;
    if (axis != Axis::leg_class) continue;
    for (const Leg& leg : all.legs(route)) kinds[leg.leg_class] = route.kind;
  }
  std::vector<FeatureId> features;
  for (const auto& [value, kind] : kinds) {
    if (kind == kinds.at(feature.first))
      features.push_back(feature_index().id(feature.family, feature.side, value, feature.second));
  }
  return features;
}

/// The cheapest ways for these sides to give one check each, all at once and with any pieces.
std::vector<Scene> checks_at_once(std::span<const Side> sides, std::size_t most) {
  std::vector<Scene> together{Scene{.calm = true}};
  for (const Side side : sides) {
    std::vector<Scene> checks;
    for (const Kind kind : all_kinds)
      std::ranges::copy(threats_near_home({side, kind}, 0), std::back_inserter(checks));
    together = threats_together(cheapest(together, threats_combined, most),
                                cheapest(checks, threats_combined, most));
  }
  return together;
}

/// An invalid command, and a quiet move by each side.
std::vector<Command> commands_to_show_state(Board board) {
  std::vector<Command> commands{idle};
  for (int i = 0; i < 2; ++i) {
    const std::vector<Command> quiet = idle_moves(board, board.occupied(), {});
    if (!quiet.empty()) board.move(commands.emplace_back(quiet.front()));
  }
  return commands;
}

/// The shortest of many plans for the scene, from that board.
std::optional<std::vector<Command>> shortest_way(const Board& board, const Scene& scene, Rng& rng) {
  std::optional<std::vector<Command>> best;
  for (int i = 0; i < plans_to_perfect_a_scene; ++i) {
    if (auto way = plan(board, scene, rng, {.most_commands = best ? best->size() - 1 : longest_plan}))
      best = std::move(way);
  }
  return best;
}

/// Looks for the fewest captures that fail, each followed by the commands that `ending` gives for its board.
void try_sprees(Search& search, const std::vector<std::vector<Command>>& sprees,
                const std::function<std::optional<std::vector<Command>>(const Board&)>& ending) {
  const auto passes_after = [&](const std::vector<Command>& spree) {
    Game game{std::nullopt, spree};
    const std::optional<std::vector<Command>> rest = ending(Board::of(game, spree.size()));
    if (rest) std::ranges::copy(*rest, std::back_inserter(game.commands));
    return !rest || !search.fails(game);
  };
  if (!sprees.empty() && !passes_after(sprees.back())) std::ranges::partition_point(sprees, passes_after);
}

Game padded(Game game, std::size_t before_last, std::size_t after_last) {
  if (!game.commands.empty()) game.commands.insert(game.commands.end() - 1, before_last, idle);
  game.commands.insert(game.commands.end(), after_last, idle);
  return game;
}

}  // namespace

void try_single_commands(Search& search) {
  const Game core = search.core();
  if (core.commands.size() < 2 && !core.start) return;
  const Board before = Board::of(core, core.commands.size() - std::min<std::size_t>(core.commands.size(), 1));
  const Piece mover =
      core.commands.empty() || !core.commands.back().on_board() ? Piece{} : before[core.commands.back().from];
  const Command waiting = idle_moves(usual_board(), usual_board().captains(), {}).front();
  std::vector<Game> games;
  for (const Square from : usual_board().occupied()) {
    if (!mover || !usual_board()[from].is(mover.kind())) continue;
    for (const Route& route : geometry().routes(mover.kind(), from)) {
      Game game{std::nullopt, {route.command()}};
      if (usual_board()[from].is(Side::blue)) game.commands.insert(game.commands.begin(), waiting);
      if (search.plausible(game)) games.push_back(game);
    }
  }
  try_shortest_first(search, std::move(games));
}

void replan(Search& search) {
  constexpr int scenes_to_plan = 2;
  int confirmed = 0;
  for (const Scene& scene : likely_excerpts(search.core(), search.best().identity.field == Field::check)) {
    // A plan that is no shorter is still worth a run: it says whether the scene is worth moving about.
    std::optional<Game> game = best_plan(search, scene, plans_to_try_a_scene, longest_plan);
    if (!game || !search.fails(std::move(*game))) continue;
    plan_cheaply(search, scene);
    if (++confirmed == scenes_to_plan) return;
  }
}

void try_related_games(Search& search) {
  const Game core = search.core();
  if (core.commands.empty() || room(search) == 0 || !search.is_first_try("related-games")) return;
  const std::vector<FeatureId> features = related_features(core);
  std::vector<Game> games;

  // First the very same features, and then the same piece in any direction.
  for (const bool exact : {true, false}) {
    for (const FeatureId feature : features) {
      const std::vector<FeatureId> choices = exact ? std::vector{feature} : siblings(feature);
      std::vector<Scene> scenes;
      for (int draw = 0; draw < draws_for_a_feature && !choices.empty() && !search.out_of_time(); ++draw) {
        if (std::optional<Scene> scene = scene_for(search.rng().pick(choices), usual_board(), search.rng()))
          scenes.push_back(std::move(*scene));
      }
      plan_cheapest(search, scenes, (exact ? 1 : 2) * scenes_planned_for_a_feature, games);
    }
    try_shortest_first(search, std::exchange(games, {}));
  }
}

void try_like_threats(Search& search) {
  constexpr std::size_t most_checks = 3;
  const Game core = search.core();
  if (search.best().identity.field != Field::check || room(search) == 0 ||
      !search.is_first_try("like-threats"))
    return;

  std::vector<Side> checking;
  std::set<std::pair<Kind, int>> blocked;
  for (const Threat& threat : Board::of(core, core.commands.size()).threats()) {
    if (!threat.open()) blocked.emplace(threat.route->kind, threat.blockers.size());
    if (threat.open() && checking.size() < most_checks) checking.push_back(threat.side);
  }

  std::vector<Game> games;
  const auto plan_some = [&](const std::vector<Scene>& scenes) {
    plan_cheapest(search, scenes, scenes_planned_for_a_feature, games);
  };
  if (checking.size() > 1) {
    plan_some(checks_at_once(checking, room(search)));
    std::ranges::transform(checking, checking.begin(), opponent);
    plan_some(checks_at_once(checking, room(search)));
  } else if (checking.empty()) {
    for (const auto& [kind, blockers] : blocked) {
      for (const Side side : all_sides) plan_some(threats_near_home({side, kind}, blockers));
    }
  }
  try_shortest_first(search, std::move(games));
}

void replan_captures(Search& search) {
  constexpr std::size_t fewest_captures = 3;  // Fewer are left to replan().
  const Game core = search.core();
  const SquareSet everyone = usual_board().occupied();
  const Board end = Board::of(core, core.commands.size());
  if (core.start || core.commands.size() <= short_enough / 2) return;
  const Scene ending = likely_excerpts(core, search.best().identity.field == Field::check).front();
  const std::optional<Assignment> needed = assign_pieces(usual_board(), ending);
  SquareSet spared;
  if (needed) {
    for (const Square square : needed->pieces) spared |= square;
  }

  for (const SquareSet victims :
       {usual_board().pieces(Side::red), usual_board().pieces(Side::blue), everyone}) {
    const SquareSet left =
        victims == everyone ? end.occupied() : end.pieces(usual_board()[victims.first()].side());
    const auto captures = static_cast<std::size_t>(victims.size() - left.size());
    if (captures < fewest_captures || search.out_of_time()) continue;
    // The captures alone may do, though a wrong count may only show in the commands that follow.
    try_sprees(search, capture_sprees(victims, {}, captures), commands_to_show_state);
    try_sprees(search, capture_sprees(victims, spared, captures),
               [&](const Board& board) { return shortest_way(board, ending, search.rng()); });
  }
}

void try_padding(Search& search) {
  constexpr std::size_t most_tails = 130;  // Past what a signed byte can count.
  constexpr std::size_t scenes_padded = 4;
  const Game core = search.core();
  const std::size_t tail = search.best().game.commands.size() - core.commands.size();
  if (tail > 0) {
    search.improves_whole(padded(core, 0, tail));
    for (std::size_t length = 1; length < std::min(tail, most_tails); ++length) {
      if (search.improves_whole(padded(core, 0, length))) break;
    }
  }
  if (core.commands.size() <= short_enough) return;
  const std::vector<Scene> scenes = likely_excerpts(core, search.best().identity.field == Field::check);
  for (const Scene& scene : std::span(scenes).first(std::min<std::size_t>(scenes.size(), scenes_padded))) {
    const std::optional<Game> game = best_plan(search, scene, plans_to_try_a_scene, room(search));
    if (!game || game->commands.size() > core.commands.size())
      continue;  // The core may have a start of its own.
    if (search.improves(padded(*game, core.commands.size() - game->commands.size(), 0))) return;
  }
}

}  // namespace duckchess
