#pragma once

#include "diagnose/diagnosis.hpp"
#include "games/rules/material.hpp"
#include "under_test/under_test.hpp"

namespace duckchess {

/// Runs scripts on one build of what is under test, each in a new process, to learn about one failure.
struct Trials {
  UnderTest& tested;
  Material material;
  const Deadline& end;
  Variant variant = Variant::usual;
  /// How many times a script is run before it is taken to pass. It is more for a failure that comes and goes.
  int tries = 1;
  /// If set, a run in which the reference breaks an invariant is what fails.
  bool of_reference = false;

  /// A script with a count that is thought to be larger is not run, as the reference might never finish it.
  double most_leaves = 2e6;

  /// If set, it is used for as long as it can go on, which is many times quicker. What it remembers may
  /// mislead, so a new process must confirm the result.
  std::shared_ptr<std::unique_ptr<Process>> kept{};

  /// The same, with a process that is kept. Its runs must all have the same purpose.
  Trials in_one_process() const;
  /// Allows counts a few times as large as those in the script.
  void allow_counts_like(const Script& script);

  Run run(const Script& script, RunSettings settings, const Deadline& deadline) const;
  Run run(const Script& script) const { return run(script, {RunSettings::Purpose::evidence}, end); }
  /// With less patience, so a timeout must be seen again.
  Run chase(const Script& script, Symptom symptom, const Deadline& deadline) const {
    return run(script, {.purpose = RunSettings::Purpose::chase, .chased = symptom}, deadline);
  }

  /// Plays a game with requests like this one. With `chased`, it refers to the deadline.
  GameOracle oracle(Request like, std::optional<Symptom> chased = {},
                    const Deadline* deadline = nullptr) const;
};

/// Gives the answers of one build. It refers to `tested`, and to the deadline if there is one.
Transcriber transcriber_of(UnderTest& tested, Variant variant, Request like = {Ask::play},
                           const Deadline* deadline = nullptr);

}  // namespace duckchess
