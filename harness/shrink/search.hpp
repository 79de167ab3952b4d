#pragma once

#include <cstdint>
#include <unordered_map>

#include "failure/identity.hpp"
#include "os/deadline.hpp"

namespace duckchess {

/// A game, and how it fails.
struct Finding {
  Game game;
  Failure failure;
  Identity identity;
};

/// Guards the best game so far. It only ever gets simpler, has always been run, and stays on one failure.
class Search {
 public:
  Search(Finding start, const Oracle& oracle, const Deadline& deadline);

  const Finding& best() const { return best_; }
  std::size_t runs() const { return runs_; }
  bool out_of_time() const { return deadline_.passed(); }

  /// The best game up to its failure. Some bugs need the commands after that, so the functions below put
  /// those back behind the candidate that they are given.
  Game core() const;

  /// Whether the candidate fails in the same way. If it is simpler too, it becomes the best.
  bool fails(Game candidate);
  /// Whether the candidate became the best. One that is no simpler is not run.
  bool improves(Game candidate);
  /// The same for a whole game, to which nothing is added.
  bool improves_whole(const Game& candidate);

  /// Whether the rules at the candidate's last command allow it to fail in the same way there.
  bool plausible(const Game& candidate) const;

  /// A check that is wrongly reported may be a blocked one, or come from nowhere. So as not to slide from the
  /// first bug into the second, a blocked threat must stay until this is called. Returns whether one did.
  bool release_blocked_threat();
  bool holds_blocked_threat() const;
  /// Lets the blocked threats go at once, if this game, which has none, still reports check at its end.
  void release_if_fails(const Game& unthreatened);

 private:
  Game with_tail(Game candidate) const;
  bool run(const Game& game);
  std::optional<Identity> match(const Identity& other) const;

  Finding best_;
  const Oracle& oracle_;
  const Deadline& deadline_;
  std::vector<Rule> first_suspects_;
  bool released_ = false;
  std::size_t runs_ = 0;
  std::unordered_map<std::string, bool> tried_;
};

}  // namespace duckchess
