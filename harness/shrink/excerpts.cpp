#include "excerpts.hpp"

#include <algorithm>

#include "annotated_game.hpp"
#include "games/plan/planner.hpp"

namespace duckchess {
namespace {

SquareSet squares_of(const Threat& threat) {
  return threat.route->legs | threat.route->from | threat.route->to;
}

/// The pieces that do not stand as they do at the usual start.
SquareSet displaced(const Board& board) {
  const Position usual = start_of({});
  SquareSet squares;
  for (const Square square : board.occupied()) {
    if (board[square] != usual[square]) squares |= square;
  }
  return squares;
}

/// Earlier commands that may have left something stale for the last one, latest first.
std::vector<std::size_t> likely_precursors(const Game& game, SquareSet near) {
  constexpr std::size_t most_of_each = 4;
  const std::vector<AnnotatedCommand> annotated = annotate(game);
  std::vector<std::size_t> places;
  const auto add = [&](auto suspicious) {
    for (std::size_t i = annotated.size() - 1, added = 0; i-- > 0 && added < most_of_each;) {
      if (std::ranges::count(places, i) > 0 || !suspicious(annotated[i])) continue;
      places.push_back(i);
      ++added;
    }
  };
  const SquareSet vacated = near - Board::of(game, annotated.size()).occupied();
  add([&](const AnnotatedCommand& step) { return step.captures && vacated.contains(step.command.from); });
  add([](const AnnotatedCommand& step) { return step.captures; });
  add([&](const AnnotatedCommand& step) { return step.valid && vacated.contains(step.command.from); });
  add([&](const AnnotatedCommand& step) {
    return step.valid && (near.contains(step.command.from) || near.contains(step.command.to));
  });
  add([](const AnnotatedCommand&) { return true; });
  return places;
}

class ExcerptLister {
 public:
  explicit ExcerptLister(const Game& game) : game_(game), end_(Board::of(game, game.commands.size())) {
    if (!game.commands.empty()) ending_ = {game.commands.size() - 1};
    const std::vector<AnnotatedCommand> annotated = annotate(game);
    const auto final_move = std::find_if(annotated.rbegin(), annotated.rend(),
                                         [](const AnnotatedCommand& step) { return step.valid; });
    // A command after the end means nothing without the capture that ended the game.
    if (end_.over() && final_move != annotated.rbegin() && final_move != annotated.rend()) {
      ending_.insert(ending_.begin(), static_cast<std::size_t>(annotated.rend() - final_move) - 1);
    }
  }

  std::vector<Scene> run(bool about_check) {
    const std::vector<Threat> threats = end_.threats();
    SquareSet all_threats;
    for (const Threat& threat : threats) {
      all_threats |= squares_of(threat);
      // A wrong check may lie in the position, however that comes about.
      if (about_check && !end_.over()) scenes_.push_back(excerpt(game_, {}, squares_of(threat)));
    }

    add_with_commands({});
    for (const Threat& threat : threats) add_with_commands(squares_of(threat));
    if (threats.size() > 1) add_with_commands(all_threats);

    add_with_commands(end_.captains());

    with_history(about_check ? all_threats : SquareSet{});
    if (displaced(end_).size() <= 8) add_with_commands(displaced(end_));
    if (game_.start) add_with_commands(end_.occupied() - end_.captains());
    for (const Square square : displaced(end_)) add_with_commands(square);
    return std::move(scenes_);
  }

 private:
  void add_with_commands(SquareSet kept) { scenes_.push_back(excerpt(game_, ending_, kept)); }

  void with_history(SquareSet kept) {
    if (ending_.empty()) return;
    const SquareSet near = kept | footprint(Board::of(game_, ending_.back()), game_.commands.back());
    for (const std::size_t place : likely_precursors(game_, near)) {
      if (place >= ending_.front()) continue;
      std::vector<std::size_t> places = ending_;
      places.insert(places.begin(), place);
      scenes_.push_back(excerpt(game_, places, kept));
    }
    std::vector<std::size_t> recent = ending_;
    while (recent.size() < 5 && recent.front() > 0) {
      recent.insert(recent.begin(), recent.front() - 1);
      scenes_.push_back(excerpt(game_, recent, kept));
    }
  }

  const Game& game_;
  Board end_;
  std::vector<std::size_t> ending_;
  std::vector<Scene> scenes_;
};

}  // namespace

Scene excerpt(const Game& game, std::span<const std::size_t> places, SquareSet kept) {
  Scene scene{.calm = !kept.empty()};
  SquareSet settled;  // Squares whose content follows from what the scene already says.
  Board board = Board::of(game);
  const auto settle = [&](SquareSet squares) {
    for (const Square square : squares - settled) {
      if (board[square]) {
        scene.put(square, board[square]);
      } else {
        scene.keep_empty(square);
      }
    }
    settled |= squares;
  };
  for (std::size_t i = 0; i < game.commands.size(); ++i) {
    if (!places.empty() && places.front() == i) {
      settle(footprint(board, game.commands[i]));
      scene.commands.push_back({game.commands[i], board.to_move()});
      places = places.subspan(1);
    }
    board.play(game.commands[i]);
  }
  settle(kept);
  return scene;
}

std::vector<Scene> likely_excerpts(const Game& game, bool about_check) {
  return ExcerptLister(game).run(about_check);
}

Scene loosened(Scene scene) {
  const auto acts = [&](const Placement& placement) {
    const auto starts_here = [&](const SceneCommand& given) {
      return given.command.from == placement.square;
    };
    const auto aimed_at = [&](const Placement& other) {
      return other.piece == Piece(opponent(placement.piece.side()), Kind::captain) &&
             geometry().route(placement.piece.kind(), placement.square, other.square) != nullptr;
    };
    return placement.piece.is(Kind::captain) || std::ranges::any_of(scene.commands, starts_here) ||
           std::ranges::any_of(scene.placements, aimed_at);
  };
  for (Placement& placement : scene.placements) {
    if (placement.piece && !acts(placement)) placement.piece = {};
  }
  return scene;
}

}  // namespace duckchess
