// What a search leaves out, and for how long, after a bug has cut a game short.
#pragma once

#include <map>

#include "triage/bug_tracker.hpp"

namespace duckchess {

/// It never leaves anything out for good, as a second bug may need the same piece or request. Times are in
/// seconds since the search began.
class Leaning {
 public:
  void after(const BugTracker::Heard& heard, double seconds_lost, double now);

  Omissions at(double now) const;
  /// For games that are played only once, and are worth little without their pieces.
  Omissions for_fixed_games() const;

 private:
  struct Avoided {
    std::vector<Omissions> needs;
    std::size_t turns = 0;  ///< Its needs take turns to be left out.
    Omissions left_out{};
    double until = 0;
    double seconds_lost = 0;  ///< By all its failures.
    double in_short_spells = 0;
    double in_long_spells = 0;
  };

  std::map<std::size_t, Avoided> by_look_;
};

}  // namespace duckchess
