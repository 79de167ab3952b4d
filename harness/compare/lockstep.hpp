// Feeds several implementations the same commands, and compares them after each.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "duckchess/implementation.hpp"
#include "failure/failure.hpp"

namespace duckchess {

/// How often the costly checks run. Answers, positions and the slight invariants are checked after every
/// command. The default is for replaying and shrinking, and runs every check on the last position.
struct Rigour {
  std::size_t lists_every = 1;  ///< Commands between checks of Cost::lists, and comparisons of move lists.
  std::size_t exhaustive_every = 256;  ///< Commands between checks of Cost::exhaustive.
  std::size_t replay_every = 1;        ///< Games between checks of Cost::replay.
  bool everything_at_end = true;
  std::size_t everything_up_to = 0;  ///< A game this short gets every check at every position.
  /// If set, the one invariant to check.
  std::optional<std::string_view> only{};
};

/// For a saved case, which is run once.
inline constexpr Rigour for_saved_cases{.everything_up_to = 100};

Subject reference_subject();

/// The reference, followed by `others`.
std::vector<Subject> with_reference(std::vector<Subject> others);

/// The first wrong answer in the game, or else the first failure of any other kind.
/// The first subject is the standard for the others, and each must keep the
/// invariants on its own. Which commands are sampled depends on the game alone.
std::optional<Failure> examine(std::span<const Subject> subjects, const Game& game,
                               const Rigour& rigour = {});

/// The first answer that differs from `expected`.
std::optional<Failure> compare_answers(const Subject& subject, const Game& game,
                                       std::span<const Answer> expected);

/// examine(), with the answers of the first subject that has a wrong one, or else of the last.
Run run_subjects(std::span<const Subject> subjects, const Game& game, const Rigour& rigour = {});

/// examine(), as the shrinker wants it.
Oracle lockstep_oracle(std::vector<Subject> subjects, const Rigour& rigour = {});

}  // namespace duckchess
