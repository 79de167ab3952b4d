#include "excerpts.hpp"

#include <algorithm>

#include "annotated_game.hpp"
#include "plan/planner.hpp"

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
std::vector<std::size_t> accomplices(const Game& game, SquareSet near) {
  constexpr std::size_t most_of_each = 4;
  const std::vector<Line> script = script_of(game);
  std::vector<std::size_t> places;
  const auto add = [&](auto suspicious) {
    for (std::size_t i = script.size() - 1, added = 0; i-- > 0 && added < most_of_each;) {
      if (std::ranges::count(places, i) > 0 || !suspicious(script[i])) continue;
      places.push_back(i);
      ++added;
    }
  };
  const SquareSet vacated = near - Board::of(game, script.size()).occupied();
  add([&](const Line& line) { return line.captures && vacated.contains(line.command.from); });
  add([](const Line& line) { return line.captures; });
  add([&](const Line& line) { return line.valid && vacated.contains(line.command.from); });
  add([&](const Line& line) {
    return line.valid && (near.contains(line.command.from) || near.contains(line.command.to));
  });
  add([](const Line&) { return true; });
  return places;
}

class Guesser {
 public:
  explicit Guesser(const Game& game) : game_(game), end_(Board::of(game, game.commands.size())) {
    if (!game.commands.empty()) finale_ = {game.commands.size() - 1};
    const std::vector<Line> script = script_of(game);
    const auto final_move =
        std::find_if(script.rbegin(), script.rend(), [](const Line& line) { return line.valid; });
    // A command after the end means nothing without the capture that ended the game.
    if (end_.over() && final_move != script.rbegin() && final_move != script.rend()) {
      finale_.insert(finale_.begin(), static_cast<std::size_t>(script.rend() - final_move) - 1);
    }
  }

  std::vector<Scene> run(bool about_check) {
    const std::vector<Threat> threats = end_.threats();
    SquareSet all_threats;
    for (const Threat& threat : threats) all_threats |= squares_of(threat);
    if (about_check) {
      for (const Threat& threat : threats) still(squares_of(threat));
    }
    acted({});
    for (const Threat& threat : threats) acted(squares_of(threat));
    if (threats.size() > 1) acted(all_threats);
    if (about_check) still(end_.captains());
    acted(end_.captains());
    if (about_check) pieces_and_captains();
    with_history(about_check ? all_threats : SquareSet{});
    if (displaced(end_).size() <= 8) acted(displaced(end_));
    if (game_.start) acted(end_.occupied() - end_.captains());
    for (const Square square : displaced(end_)) acted(square);
    return std::move(scenes_);
  }

 private:
  void acted(SquareSet kept) { scenes_.push_back(excerpt(game_, finale_, kept)); }

  /// However the position comes about: after either side's move, and then after the same side's.
  void still(SquareSet kept) {
    if (end_.over()) return;
    scenes_.push_back(excerpt(game_, {}, kept));
    scenes_.push_back(scenes_.back());
    scenes_.back().to_move = end_.to_move();
  }

  /// For a check that is imagined: any piece may be thought to attack either captain.
  void pieces_and_captains() {
    if (end_.over() || game_.commands.empty() || !game_.commands.back().on_board()) return;
    const Square moved = game_.commands.back().to;
    if (!end_.captains().contains(moved)) {
      for (const Square captain : end_.captains())
        scenes_.push_back(excerpt(game_, {}, SquareSet(moved) | captain));
      return;
    }
    for (const Square square : end_.occupied() - end_.captains())
      scenes_.push_back(excerpt(game_, {}, SquareSet(square) | moved));
  }

  void with_history(SquareSet kept) {
    if (finale_.empty()) return;
    const SquareSet near = kept | footprint(Board::of(game_, finale_.back()), game_.commands.back());
    for (const std::size_t place : accomplices(game_, near)) {
      if (place >= finale_.front()) continue;
      std::vector<std::size_t> places = finale_;
      places.insert(places.begin(), place);
      scenes_.push_back(excerpt(game_, places, kept));
    }
    std::vector<std::size_t> recent = finale_;
    while (recent.size() < 5 && recent.front() > 0) {
      recent.insert(recent.begin(), recent.front() - 1);
      scenes_.push_back(excerpt(game_, recent, kept));
    }
  }

  const Game& game_;
  Board end_;
  std::vector<std::size_t> finale_;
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
      scene.cues.push_back({game.commands[i], board.to_move()});
      places = places.subspan(1);
    }
    board.play(game.commands[i]);
  }
  settle(kept);
  return scene;
}

std::vector<Scene> hypotheses(const Game& game, bool about_check) { return Guesser(game).run(about_check); }

Scene loosened(Scene scene) {
  const auto acts = [&](const Role& role) {
    const auto starts_here = [&](const Cue& cue) { return cue.command.from == role.square; };
    const auto aimed_at = [&](const Role& other) {
      return other.piece == Piece(opponent(role.piece.side()), Kind::captain) &&
             geometry().route(role.piece.kind(), role.square, other.square) != nullptr;
    };
    return role.piece.is(Kind::captain) || std::ranges::any_of(scene.cues, starts_here) ||
           std::ranges::any_of(scene.roles, aimed_at);
  };
  for (Role& role : scene.roles) {
    if (role.piece && !acts(role)) role.piece = {};
  }
  return scene;
}

}  // namespace duckchess
