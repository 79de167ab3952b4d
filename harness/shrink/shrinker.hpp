// Turns a failing game into the shortest one that it can find which fails in the same way.
//
// Deleting a move flips the turn and strands every later move, so deleting lines gets nowhere. The tactics of
// edits.hpp edit a game where it stands, and repair the order of turns. Those of replanning.hpp guess the few
// pieces that the failure needs, and plan a short game that sets them up. They all repeat until none helps.
#pragma once

#include <map>
#include <span>
#include <string_view>

#include "search.hpp"

namespace duckchess {

/// One way to look for a simpler game.
struct Tactic {
  std::string_view name;
  void (*run)(Search&);
};

/// In the order in which they run.
std::span<const Tactic> all_tactics();
/// Just the one of that name.
std::span<const Tactic> only_tactic(std::string_view name);

struct TacticRecord {
  std::size_t runs = 0;
  std::size_t gains = 0;  ///< How many of its turns found a simpler game.
  std::size_t commands_removed = 0;
};

struct ShrinkOptions {
  OutOfTime out_of_time{};

  std::span<const Tactic> tactics = all_tactics();
  std::map<std::string_view, TacticRecord>* records =
      nullptr;                    ///< If set, what each tactic did is added to it.
  bool* still_gaining = nullptr;  ///< If set, it is told whether time ran out when more might have helped.
};

/// Returns when no tactic helps any more, or with the best so far once time is out. Given time enough, the
/// result depends on the arguments alone.
Finding shrink(Finding finding, const GameOracle& oracle, const ShrinkOptions& options = {});

}  // namespace duckchess
