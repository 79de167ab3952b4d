// Chooses test files that fail every one of some wrong programs.
#pragma once

#include "under_test/under_test.hpp"

namespace duckchess {

struct WrongProgram {
  UnderTest* program;
  Game game;  ///< A short one that it fails.
};

/// How the program fails the game, or Symptom::none.
Symptom symptom_on(UnderTest& program, const Game& game);

/// The suite's games, with as few of the last replaced as it takes to fail every program. Where `files` is
/// too few for that, they fail as many as can be found. Without `files`, games are added to the suite
/// instead.
std::vector<Game> killing_tests(std::vector<Game> suite, std::span<const WrongProgram> programs,
                                std::optional<std::size_t> files);

}  // namespace duckchess
