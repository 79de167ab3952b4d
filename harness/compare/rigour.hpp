#pragma once

#include <optional>
#include <string_view>

#include "invariants.hpp"
#include "rules/material.hpp"

namespace duckchess {

/// How often the costly checks run. Answers, positions and the slight invariants are checked after every
/// command. The default is for replaying and shrinking, and runs every check on the last position.
struct Rigour {
  std::size_t lists_every = 1;  ///< Commands between checks of Cost::lists, and comparisons of move lists.
  std::size_t exhaustive_every = 256;  ///< Commands between checks of Cost::exhaustive.
  std::size_t replay_every = 1;        ///< Games between checks of Cost::replay.
  bool everything_at_end = true;
  std::size_t everything_up_to = 0;  ///< A game this short gets every check at every position.
  /// A longer game is sampled as the fuzzers sample it, but is always replayed.
  std::size_t long_game = 2000;
  /// If set, the one invariant to check.
  std::optional<std::string_view> only{};
  bool move_lists = true;             ///< Without them, only Cost::slight and Cost::replay are checked.
  Material material = Material::any;  ///< A game that starts with other pieces is not played, and passes.
};

/// For a saved case, which is run once.
inline constexpr Rigour for_saved_cases{.everything_up_to = 100, .long_game = 50'000};
/// Tuned for the time that it takes to catch a mutant; see docs/performance.md.
inline constexpr Rigour for_fuzzing{
    .lists_every = 16, .exhaustive_every = 2048, .replay_every = 16, .everything_at_end = false};
/// For shrinking a failure that playing the commands is enough to show.
inline constexpr Rigour for_answers{.only = batch_invariant, .move_lists = false};

/// Which checks fall due where, in one game. It depends on the rigour and the game alone.
class Sampling {
 public:
  Sampling(const Rigour& rigour, const Game& game);

  // Whether these are due once so many commands have been played.
  bool lists(std::size_t played) const { return due(played, rigour_.lists_every); }
  bool exhaustive(std::size_t played) const { return due(played, rigour_.exhaustive_every); }
  bool replay() const { return phase_ % rigour_.replay_every == 0; }

 private:
  bool due(std::size_t played, std::size_t every) const {
    const bool everything =
        (rigour_.everything_at_end && played == length_) || length_ < rigour_.everything_up_to;
    return rigour_.move_lists && (everything || (phase_ + played) % every == 0);
  }

  Rigour rigour_;
  std::size_t length_;
  std::size_t phase_ = 0;  // Staggers the samples, so that short games get their share of the costly checks.
};

}  // namespace duckchess
