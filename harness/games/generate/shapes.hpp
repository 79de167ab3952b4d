// Games of an unusual shape, which ordinary play never has.
#pragma once

#include "games/coverage/shape.hpp"
#include "games/rules/rng.hpp"

namespace duckchess {

/// Many commands that are one kind of event.
struct Stretch {
  Event event;
  std::size_t count;
  int interrupted_percent = 0;  ///< With 0, they come in one run.
};

/// Extends the game to `length` commands: a way into the stretch, the stretch, and then a little of
/// everything else, to show what the stretch has done to a program. The stretch may fall short; another try
/// may not.
void extend_with_stretch(Game& game, Rng& rng, const Stretch& stretch, std::size_t length);

/// Appends commands whose four numbers are drawn uniformly, as a careless problem setter's are.
void extend_uniformly(Game& game, Rng& rng, std::size_t length);

/// Appends a random stretch, or now and then uniform commands.
void extend_with_any_shape(Game& game, Rng& rng, std::size_t length);

/// A game of this length whose last command is valid, so that a lost answer shows.
Game game_of_length(Rng& rng, std::size_t length);

}  // namespace duckchess
