// Changing one move of a game strands all the later ones, so these keep a beginning and grow a new end.
#include "mutator.hpp"

#include "generator.hpp"
#include "shapes.hpp"

namespace duckchess {
namespace {

/// Keeps a beginning, more often a short one: playing it again shows nothing new.
void cut(Game& game, Rng& rng) {
  const std::size_t most =
      rng.chance(5) ? game.commands.size() : std::min<std::size_t>(game.commands.size(), 100);
  game.commands.resize(rng.below(most + 1));
  Board board = Board::of(game);
  std::erase_if(game.commands,
                [&](Command command) { return (!board.play(command) && rng.chance(90)) || board.over(); });
}

/// Makes some position of the game its start, and adds, removes or replaces a few pieces there.
void restart(Game& game, Rng& rng, Material material) {
  Position position = Board::of(game, rng.below(game.commands.size() + 1)).position();
  const Position other = generate_position(rng, material);
  for (int edits = rng.below(4); edits > 0; --edits) {
    const Square square = rng.pick(all_squares);
    if (!position[square].is(Kind::captain) && !other[square].is(Kind::captain))
      position[square] = other[square];
  }
  game = {rng.chance(25) || Board(position).over() ? other : fitted_to(material, position), {}};
}

/// Adds up to about `most` commands, and now and then many more.
Game grown(Game game, Rng& rng, std::size_t most) {
  if (rng.below(200) == 0) {  // Rare, because these games are long and show few rules.
    extend_with_any_shape(game, rng, game.commands.size() + contest_command_limit);
    return game;
  }
  GameOptions options{.commands = 8 + rng.below<std::size_t>(rng.chance(2) ? 1100 : most), .off_board = true};
  if (Board::of(game).over()) options.commands = 8;
  extend_game(game, rng, options);
  return game;
}

}  // namespace

Game fresh_game(Rng& rng, Opening opening, Material material) {
  // From the usual start it takes a long game to get anywhere new.
  if (opening == Opening::usual) return grown({}, rng, 800);
  return grown({generate_position(rng, material), {}}, rng, 240);
}

Game without(Kinds kinds, Game game, Rng& rng) {
  if (kinds.none() || (kinds_in(start_of(game)) & kinds).none()) return game;
  Game other{without(kinds, start_of(game)), {}};
  extend_game(other, rng, {.commands = game.commands.size(), .off_board = true});
  return other;
}

Game mutate(Game game, Rng& rng, Material material) {
  if (game.start && rng.chance(80)) {
    restart(game, rng, material);
  } else {
    cut(game, rng);
  }
  return grown(std::move(game), rng, 160);
}

Game next_game(std::string_view bytes, Opening opening, Rng& rng, Material material) {
  // Fresh games catch more than changed ones. The rest keep code coverage in play, for engines with many
  // branches.
  constexpr int fresh_percent = 70;
  return rng.chance(fresh_percent) ? fresh_game(rng, opening, material)
                                   : mutate(decode_game(bytes, opening), rng, material);
}

}  // namespace duckchess
