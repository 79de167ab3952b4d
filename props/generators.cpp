#include "duckchess/generators.hpp"

#include "duckchess/text.hpp"
#include "fuzzer_link/channel.hpp"
#include "games/generate/generator.hpp"
#include "games/generate/shapes.hpp"
#include "shrink/edits.hpp"

#include <algorithm>

namespace duckchess {

std::ostream& operator<<(std::ostream& out, Piece piece) { return out << to_string(piece); }
std::ostream& operator<<(std::ostream& out, Square square) { return out << to_string(square); }
std::ostream& operator<<(std::ostream& out, Command command) { return out << to_string(command); }
std::ostream& operator<<(std::ostream& out, Answer answer) { return out << to_string(answer); }

std::ostream& operator<<(std::ostream& out, const Position& position) {
  out << to_fen(position) << '\n';
  for (int x = rows - 1; x >= 0; --x) {
    out << x << ' ';
    for (int y = 0; y < columns; ++y) out << ' ' << letter(position[{x, y}]);
    out << '\n';
  }
  return out << "   0 1 2 3 4 5 6 7 8\n";
}

std::ostream& operator<<(std::ostream& out, const Game& game) {
  out << "from " << (game.start ? to_fen(*game.start) : "the usual start") << '\n'
      << format_commands(game.commands);
  return out << "to " << Board::of(game, game.commands.size()).position();
}

namespace gen {
namespace {

/// One edit at a time, because RapidCheck usually stops at an early candidate.
rc::Seq<Game> shrinks(const Game& game) {
  const std::span<const Edit> edits = all_edits();
  return rc::seq::mapcat(rc::seq::fromContainer(std::vector(edits.begin(), edits.end())), [game](Edit edit) {
    std::vector<Game> candidates;
    edit(game, [&](const Game& candidate) {
      if (simpler(candidate, game)) candidates.push_back(candidate);
      return false;
    });
    return rc::seq::fromContainer(std::move(candidates));
  });
}

rc::Shrinkable<Command> shrinking_among(std::vector<Command> moves, Command command) {
  std::erase_if(moves, [&](Command move) { return move >= command; });
  std::ranges::sort(moves);
  return rc::shrinkable::just(command, rc::seq::map(rc::seq::fromContainer(std::move(moves)),
                                                    [](Command move) { return rc::shrinkable::just(move); }));
}

}  // namespace

rc::Gen<Position> positions() {
  return [](rc::Random random, int /*size*/) {
    Rng rng(random.next());
    return rc::shrinkable::map(
        rc::shrinkable::shrinkRecur(Game{generate_position(rng, material_from_environment()), {}}, &shrinks),
        [](const Game& game) { return game.start.value_or(Position{}); });
  };
}

rc::Gen<Command> valid_moves(const Position& position) {
  const std::vector<Command> moves = Board(position).moves();
  RC_PRE(!moves.empty());
  // Each move draws a lot of its own, so that the choice stays the same while other pieces are shrunk away.
  return [moves](rc::Random random, int /*size*/) {
    const auto lot = [seed = random.next()](Command move) {
      return Rng(seed, move.from.index() * square_count + move.to.index()).next();
    };
    return shrinking_among(moves, std::ranges::min(moves, {}, lot));
  };
}

rc::Gen<Command> commands(const Position& position) {
  return [position](rc::Random random, int /*size*/) {
    Rng rng(random.next());
    Generator generator(rng, {.commands = 3, .off_board = true});
    Command command;
    for (int i = 0; i < 3; ++i) command = generator.next(Board(position));
    return shrinking_among(Board(position).moves(), command);
  };
}

rc::Gen<Game> games() {
  return [](rc::Random random, int size) {
    Rng rng(random.next());
    Game game;
    if (rng.chance(40)) game.start = generate_position(rng, material_from_environment());
    const auto length = rng.below<std::size_t>(4 * size + 2);
    if (rng.chance(10)) {
      extend_with_any_shape(game, rng, length);
    } else {
      extend_game(game, rng, {.commands = length, .off_board = true});
    }
    return rc::shrinkable::shrinkRecur(std::move(game), &shrinks);
  };
}

}  // namespace gen
}  // namespace duckchess
