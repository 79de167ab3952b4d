// Searches for the bugs of one outside program.
//
// A GameList supplies the games: first those that a pass needs, and then more for as long as there is time.
// The ContestProgram plays each under a supervisor, and a Diagnosis finds the mistakes behind its wrong
// answers. An example of each mistake, and every other kind of failure, goes to the BugTracker that `fuzz`
// uses too.
#pragma once

#include "contest/programs/contest_program.hpp"
#include "game_list.hpp"
#include "report/report.hpp"

namespace duckchess {

struct SearchOptions {
  double seconds = 10;            ///< Until when it goes on beyond the games that a pass needs.
  std::optional<double> limit{};  ///< When it gives up even those.
  bool first = false;             ///< Stop at the first bug, once it is shrunk.
  fs::path out{};
  std::string identity{};  ///< Under which its failures are remembered in `out`.
  bool sanitize =
      true;  ///< Whether a C or C++ program must also play the games that a pass needs under the sanitizers.
};

/// Plays the list's games on each build of the program, and triages what fails.
Result search_for_bugs(ContestProgram& program, const GameList& game_list, const SearchOptions& options,
                       const Progress& progress);

}  // namespace duckchess
