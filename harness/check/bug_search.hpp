// Hunts for the bugs of one outside program.
#pragma once

#include "game_list.hpp"
#include "programs/runner.hpp"
#include "report/report.hpp"

namespace duckchess {

struct SearchOptions {
  double seconds = 10;            ///< Until when it goes on beyond the games that a pass needs.
  std::optional<double> limit{};  ///< When it gives up even those.
  bool first = false;             ///< Stop at the first bug, once it is shrunk.
};

/// Plays the game_list on each build. The bugs are shrunk, but not yet saved.
/// A bug that only a further build shows has that build's label as its failure's subject.
Result search_for_bugs(Runner& runner, const GameList& game_list, const SearchOptions& options,
                       const Progress& progress);

}  // namespace duckchess
