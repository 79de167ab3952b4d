// Plans games whose answers could refute some edits to the rule book.
#pragma once

#include "evidence.hpp"
#include "plan/rng.hpp"
#include "plan/scene.hpp"

namespace duckchess {

/// A wrong answer, the piece that is thought to be behind it, and the conditions that are thought to matter.
struct Sample {
  const Observation* observation;
  Question question;
  std::vector<Condition> conditions{};
};

/// Just what the sample is thought to need, and no bystander.
Scene scene_of(const Sample& sample);

/// Sets the samples up afresh: as they were, where a wrong answer should come again, and elsewhere, turned
/// round, or with a piece more, fewer or different, where perhaps it should not. Each list is for one edit.
Game plan_experiment(const Edits& edits, std::span<const std::vector<Sample>> samples, Rng& rng);

/// Random play on the board that the program is thought to have.
Game random_experiment(const Edits& edits, Rng& rng);

}  // namespace duckchess
