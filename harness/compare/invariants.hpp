// What must hold of any one implementation. These use no move rule, so they catch a mistake that both make.
// Whatever they ask on the way is also compared with the reference.
#pragma once

#include "lockstep.hpp"

namespace duckchess {

/// A game just after one command.
struct Moment {
  std::size_t played = 0;
  Position before{};
  Command command{};
  Answer answer{};
  Position after{};
  std::vector<Command> moves{};  ///< Empty for Cost::slight.
};

/// What an invariant has to go on.
struct Occasion {
  Lockstep& players;
  const Moment& now;
  const Game& game;
  std::span<const Answer> answers;
};

/// How an invariant is broken. It holds if there are no notes.
struct Breach {
  std::vector<Note> how{};
  std::optional<Command> move{};  ///< The one in question, if it is about the position.
};

enum class Cost : std::uint8_t {
  slight,      ///< Looks at the answer and the two positions, and at nothing else.
  lists,       ///< Asks about as much as a move list.
  new_game,    ///< The same, but in a game of its own, and so once this one is over.
  exhaustive,  ///< Plays thousands of commands.
  replay,      ///< Plays the whole game again, once it is over.
};

struct Invariant {
  std::string_view name;
  Cost cost;
  Breach (*check)(const Occasion&);
};

std::span<const Invariant> invariants();

}  // namespace duckchess
