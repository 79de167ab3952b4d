#pragma once

#include <string_view>

#include "adapter/requests/request.hpp"

namespace duckchess {

/// How often the costly checks run, where 0 is never. Answers, positions and the slight invariants are
/// checked after every command. The default runs every check on the last position.
struct Rigour {
  std::size_t lists_every =
      1;  ///< Commands between comparisons of move lists, and the checks that need them.
  std::size_t exhaustive_every = 256;  ///< Commands between checks of Cost::exhaustive.
  std::size_t replay_every = 1;        ///< Games between checks of Cost::replay.
  bool everything_at_end = true;
  std::size_t everything_before_end = 0;  ///< How many positions before the last get every check too.
  std::size_t acts_every = 0;      ///< Commands between actions. They are also done wherever every check is.
  std::optional<Action> action{};  ///< If set, the only one to be done so often.
  /// A longer game is sampled as the fuzzers sample it, but is always replayed.
  std::size_t long_game = 2000;
  /// If set, the one invariant to check.
  std::optional<std::string_view> only{};
  /// If set, only the invariants that are about these requests are checked.
  std::optional<Asks> only_about{};
};

/// Shrinking leaves most failures with fewer commands than this, so such a game is asked more.
inline constexpr std::size_t short_game = 20;

/// For a saved case, which is run once.
inline constexpr Rigour for_saved_cases{.everything_before_end = 1, .long_game = 50'000};
/// Tuned for the time that it takes to catch a mutant; see docs/performance.md.
inline constexpr Rigour for_fuzzing{
    .lists_every = 16, .exhaustive_every = 2048, .replay_every = 16, .everything_at_end = false};

/// Which checks fall due where, in one game. It depends on the rigour and the game alone.
class Sampling {
 public:
  Sampling(const Rigour& rigour, const Game& game);

  // Whether these are due once so many commands have been played.
  bool lists(std::size_t played) const {
    return due(played, rigour_.lists_every) || (played == 0 && has_own_start_);
  }
  bool acts(Action action, std::size_t played) const {
    return due(played, rigour_.action.value_or(action) == action ? rigour_.acts_every : 0);
  }
  bool exhaustive(std::size_t played) const { return due(played, rigour_.exhaustive_every); }
  bool replay() const { return rigour_.replay_every != 0 && phase_ % rigour_.replay_every == 0; }
  /// Whether there is time there for every question.
  bool thorough(std::size_t played) const { return due(played, 0); }
  /// A number that looks random, and is unrelated to what falls due.
  std::size_t chance(std::size_t played) const { return (phase_ + played + 1) * 0x9E3779B97F4A7C15 >> 33; }
  /// Whether the position is compared after every command.
  bool positions() const { return length_ < very_long; }

 private:
  static constexpr std::size_t very_long =
      200'000;  // Past any that a fuzzer makes. The cost is bounded from here.

  bool due(std::size_t played, std::size_t every) const {
    const bool everything = rigour_.everything_at_end && played + rigour_.everything_before_end >= length_;
    return everything || (every != 0 && (phase_ + played) % every == 0);
  }

  Rigour rigour_;
  std::size_t length_;
  bool has_own_start_;     // A generated position is at its most telling before the first move.
  std::size_t phase_ = 0;  // Staggers the samples, so that short games get their share of the costly checks.
};

}  // namespace duckchess
