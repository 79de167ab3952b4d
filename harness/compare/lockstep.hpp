// Feeds several implementations the same commands, and compares them after each.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "duckchess/implementation.hpp"
#include "failure/failure.hpp"
#include "rigour.hpp"
#include "whereabouts.hpp"

namespace duckchess {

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
