// Feeds several implementations the same commands, and compares them after each.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "duckchess/implementation.hpp"
#include "failure/failure.hpp"
#include "invariants.hpp"
#include "rules/material.hpp"
#include "whereabouts.hpp"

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

Subject reference_subject();

/// The reference, followed by `others`.
std::vector<Subject> with_reference(std::vector<Subject> others);

/// The first wrong answer in the game, or else the first failure of any other kind.
/// The first subject is the standard for the others, and each must keep the
/// invariants on its own. Which commands are sampled depends on the game alone.
std::optional<Failure> examine(std::span<const Subject> subjects, const Game& game, const Rigour& rigour = {},
                               Whereabouts* whereabouts = nullptr);

/// Adds to a crash or a hang what examine() was doing at the time. The memory may have been overwritten.
void locate(Failure& failure, const Whereabouts& whereabouts, std::span<const Subject> subjects,
            const Game& game);

/// The first answer that differs from `expected`.
std::optional<Failure> compare_answers(const Subject& subject, const Game& game,
                                       std::span<const Answer> expected);

/// examine(), with the answers of the first subject that has a wrong one, or else of the last.
Run run_subjects(std::span<const Subject> subjects, const Game& game, const Rigour& rigour = {},
                 Whereabouts* whereabouts = nullptr);

/// examine(), as the shrinker wants it.
Oracle lockstep_oracle(std::vector<Subject> subjects, const Rigour& rigour = {});

}  // namespace duckchess
