// What must hold of any one implementation. These use no move rule, so they catch a mistake that both make.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "duckchess/implementation.hpp"
#include "failure/failure.hpp"

namespace duckchess {

/// One subject, just after one command.
struct Moment {
  const Subject& subject;
  const Player& player;
  const Position& before;
  Command command;
  Answer answer;
  const Position& after;
  std::span<const Command> moves;  ///< The player's own list. Empty for Cost::slight.
  std::optional<Command>& probe;   ///< Set it to a command before playing that on a copy, which may crash.
};

/// How an invariant is broken. It holds if there are no notes.
struct Breach {
  std::vector<Note> how{};
  std::optional<Command> move{};       ///< The one in question, if it is about the position.
  std::optional<Game> changed_game{};  ///< The one that did not play alike.
  std::optional<Miscount> miscount{};

  Breach off_by(std::uint64_t depth, std::uint64_t counted, std::uint64_t right) {
    miscount = {depth, std::min(counted - right, right - counted)};
    return *this;
  }
};

enum class Cost : std::uint8_t {
  slight,      ///< Looks at the answer and the two positions, and at nothing else.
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

inline constexpr std::string_view batch_invariant = "batch-plays-alike";

struct ListDifference {
  Note how;
  Command move;
};

/// The first way in which a move list is not the moves in `wanted`, in any order: one that it lacks, has as
/// an extra, or repeats.
std::optional<ListDifference> list_difference(std::span<const Command> wanted,
                                              std::span<const Command> listed);

}  // namespace duckchess
