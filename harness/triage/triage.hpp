// The one road from a failure to its report. Whatever finds a failure, or is given one, comes this way.
#pragma once

#include "diagnoser.hpp"
#include "support/system/files.hpp"

namespace duckchess {

inline constexpr double usual_shrink_seconds = 10;
/// How long a run may go on after its --time, to report what it found at the last moment.
inline constexpr double seconds_of_grace = 1.5;

struct TriageOptions {
  double seconds = usual_shrink_seconds;  ///< For the search. What is slow to start gets more.
  const Deadline* end = nullptr;          ///< If set, all of triage is over by then.
  fs::path out{};                         ///< If set, the case is saved in this folder.
  Oracle::Terms terms{};
  Diagnoser::Options diagnosis{};
  /// For a case that is saved already. Its moves stay as they are, and so do the request and the values that
  /// fail.
  bool in_place = false;
};

Bug triage(const SeenFailure& seen, UnderTest& tested, const TriageOptions& options);

}  // namespace duckchess
