// The one road from a failure to its report. Whatever finds a failure, or is given one, comes this way.
#pragma once

#include "support/system/files.hpp"
#include "trials.hpp"

namespace duckchess {

inline constexpr double usual_shrink_seconds = 10;
/// How long a run may go on after its --time, to report what it found at the last moment.
inline constexpr double seconds_of_grace = 1.5;

struct TriageOptions {
  double shrink_seconds = 0;  ///< With none, a game stays as it is.
  fs::path out{};             ///< If set, the case is saved in this folder.
  fs::path file{};            ///< Or else, where it is saved already.
  Material material = Material::any;
  /// If set, no run begins after it.
  const Deadline* end = nullptr;
  bool in_any_field = false;  ///< Whether the case may show the same mistake in another field of the answer.
  Diagnosis* diagnosis = nullptr;  ///< What is known from earlier wrong answers of the same build, to add to.
  const Mistake* mistake = nullptr;  ///< The one of those that it has been put down to already.
};

/// Repeats the failure in a new process, shrinks it, diagnoses it, finds how often it shows, and saves it.
Bug triage(const SeenFailure& seen_failure, UnderTest& tested, const TriageOptions& options);

/// The failure with no further run: a game if that is all that was asked, and otherwise a script.
Bug bug_as_seen(const Script& script, const Failure& failure);

}  // namespace duckchess
