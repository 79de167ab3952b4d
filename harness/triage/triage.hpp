// The one road from a failure to its report. Whatever finds a failure, or is given one, comes this way.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "diagnose/diagnosis.hpp"
#include "os/deadline.hpp"
#include "os/files.hpp"

namespace duckchess {

/// A way to run games on whatever failed.
struct Tester {
  std::function<Run(const Game&)> run;
  /// If set, a quicker way to its answers alone.
  Transcriber answers{};
  /// If set, a quicker way for the shrinker, which is chasing this finding. It may give up on a slow run
  /// early, and on any at the deadline.
  std::function<Oracle(const Finding&, const Deadline&)> chase{};
  /// If set, it adds what is too slow to find out on every run, once the game is final.
  std::function<void(Bug&)> inspect{};
  std::vector<std::string> replay{};      ///< The command line that replays a case, less the file.
  std::vector<std::string> replay_end{};  ///< What follows the file there.
  std::vector<std::string> count{};  ///< The command line for its perft, less the depth and the position.
  std::string owner{};               ///< Begins the names of saved cases.
};

struct TriageOptions {
  double shrink_seconds = 0;       ///< With none, the game stays as it is.
  std::span<const Game> known{};   ///< Short games that the shrinker may try.
  fs::path out{};                  ///< If set, the game is saved in this folder.
  fs::path file{};                 ///< Or else, where it is saved already.
  Diagnosis* diagnosis = nullptr;  ///< What is known from earlier failures of the same program, to add to.
  const Cause* cause = nullptr;    ///< If it is known already.
};

inline Transcriber transcriber_of(const Tester& tester) {
  if (tester.answers) return tester.answers;
  return [run = tester.run](const Game& game) { return run(game).answers; };
}

inline constexpr double usual_shrink_seconds = 10;

/// Diagnoses the finding, shrinks it, and saves it.
Bug triage(const Finding& finding, const Tester& tester, const TriageOptions& options);

/// The last step alone. The failures that are grouped under the bug go to a folder of its name. If a game
/// cannot be saved a note says why, and the report then prints it whole.
void save_bug(Bug& bug, const Tester& tester, const fs::path& out);

/// Saves what a crashed process wrote, if anything, under the file's name with ".log" for its extension.
void save_log(Bug& bug, const fs::path& beside);

/// triage() for a fuzz target or a property that is run by hand, with no command line to take options from.
Bug triage_alone(const Finding& finding, const std::function<Run(const Game&)>& run);

}  // namespace duckchess
