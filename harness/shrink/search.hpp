#pragma once

#include <functional>
#include <span>
#include <string>
#include <unordered_map>

#include "compare/failure/failure.hpp"
#include "games/rules/rng.hpp"

namespace duckchess {

/// Guards the best game so far. It only ever gets simpler, has always been run, and fails in a way that the
/// first finding's identity covers.
class Search {
 public:
  Search(Finding start, const GameOracle& oracle, OutOfTime out_of_time);

  const Finding& best() const { return best_; }
  std::size_t runs() const { return runs_; }
  bool out_of_time() const { return out_of_time_ && out_of_time_(); }

  Rng& rng() { return rng_; }

  /// The best game up to its failure. Some bugs need the commands after that, so the functions below put
  /// those back behind the candidate that they are given.
  Game core() const;

  /// Whether the candidate fails in the same way. If it is simpler too, it becomes the best.
  bool fails(Game candidate);
  /// Whether the candidate became the best. One that is no simpler is not run.
  bool improves(Game candidate);
  /// The same for a whole game, to which nothing is added.
  bool improves_whole(const Game& candidate);

  /// True the first time that it is called with this name for the best game.
  bool is_first_try(std::string_view tactic);

  /// Whether the rules at the candidate's last command allow it to fail in the same way there.
  bool plausible(const Game& candidate) const;

 private:
  Game with_tail(Game candidate) const;
  bool run(const Game& game);

  Finding best_;
  Identity wanted_;
  const GameOracle& oracle_;
  OutOfTime out_of_time_;

  Rng rng_{0};
  std::size_t runs_ = 0;
  std::unordered_map<std::string, bool> tried_;
  std::unordered_map<std::string_view, Game> last_tried_on_;
};

}  // namespace duckchess
