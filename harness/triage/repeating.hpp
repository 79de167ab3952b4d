// The first steps of triage: from a failure as it was seen to one that a new process shows.
#pragma once

#include "reruns.hpp"

namespace duckchess {

/// With so many tries of each candidate, one that fails one time in five is missed one time in fifteen.
inline constexpr int tries_if_unsteady = 12;

/// A script that fails, and what it takes to see that.
struct Repetition {
  Script script;
  std::vector<Failure> failures;
  Variant variant;
  bool is_fresh;  ///< Whether it failed so in a process that had been asked nothing else.
  int tries = 1;
  std::optional<Finding>
      game{};  ///< The failure in its last game, if that shows it with nothing asked before or beside it.
  std::vector<std::size_t>
      origins{};  ///< Which of the first process's scripts each game is from, counting back.

  /// The trials that show it.
  Trials trials(const Trials& usual) const;
};

bool is_same_failure(const Failure& a, const Failure& b);

/// The game in which the failure came: all of it if it came on one of the game's own commands.
Game game_with(const Script& script, const Failure& failure);

/// The same, with its `game` looked for again.
Repetition with_game_alone(Repetition shown, const Trials& usual);

/// Gives a new process ever more of what the first was asked, and then all of it again and again, until it
/// fails. If it never does, this says how often it was tried.
std::variant<Repetition, Rate> repeat(const SeenFailure& seen, const Trials& usual);

/// A stray write crashes or hangs by chance, and in a different way as the script is shrunk. The sanitizers
/// see it every time.
std::optional<Repetition> caught_by_sanitizers(const Repetition& shown, const Trials& usual);

/// A failure that a copy has shown is reported of the build that is shipped, if that has it too.
std::optional<Repetition> in_shipped_build(const Repetition& shown, const Trials& usual);

}  // namespace duckchess
