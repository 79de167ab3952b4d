// What must hold of any one implementation. These use no move rule, so they catch a mistake that both make.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "duckchess/implementation.hpp"
#include "failure/note.hpp"

namespace duckchess {

/// One subject, just after one command.
struct Moment {
  const Subject& subject;
  const Player& player;
  const Position& before;
  Command command;
  Answer answer;
  const Position& after;
};

/// Says how an invariant is broken, if it is.
using Breach = std::optional<Note>;

enum class Cost : std::uint8_t {
  slight,      ///< Looks at the two positions.
  lists,       ///< Makes move lists.
  exhaustive,  ///< Plays thousands of commands.
  replay,      ///< Plays the whole game again.
};

struct Invariant {
  std::string_view name;
  Cost cost;
  // An invariant with Cost::replay has the second function, and any other the first.
  Breach (*of_moment)(const Moment&) = nullptr;
  Breach (*of_game)(const Subject&, const Game&, std::span<const Answer>) = nullptr;
};

std::span<const Invariant> invariants();

}  // namespace duckchess
