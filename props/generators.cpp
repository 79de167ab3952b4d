#include "generators.hpp"

#include "channel/channel.hpp"
#include "duckchess/text.hpp"
#include "generate/generator.hpp"
#include "generate/shapes.hpp"
#include "shrink/edits.hpp"

namespace duckchess {

std::ostream& operator<<(std::ostream& out, const Position& position) { return out << to_fen(position); }

std::ostream& operator<<(std::ostream& out, const Game& game) {
  if (game.start) out << *game.start << '\n';
  return out << format_commands(game.commands);
}

namespace props {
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

}  // namespace

rc::Gen<Position> positions() {
  return [](rc::Random random, int /*size*/) {
    Rng rng(random.next());
    return rc::shrinkable::map(
        rc::shrinkable::shrinkRecur(Game{generate_position(rng, material_from_environment()), {}}, &shrinks),
        [](const Game& game) { return game.start.value_or(Position{}); });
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

}  // namespace props
}  // namespace duckchess
