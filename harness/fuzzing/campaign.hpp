// `fuzz`: the games that a pass needs, and then a search on all cores until the time is up or something
// fails.
#pragma once

#include <mutex>

#include "copies/installation.hpp"
#include "fuzzer_link/channel.hpp"
#include "games/coverage/coverage.hpp"
#include "report/report.hpp"
#include "triage/triage.hpp"
#include "under_test/workers.hpp"

namespace duckchess {

struct CampaignOptions {
  static constexpr double usual_seconds = 60;

  /// When it must stop, if that was asked for. Otherwise it takes as long as a pass needs, and at least
  /// `least_seconds`.
  const Deadline* limit = nullptr;
  double least_seconds = usual_seconds;
  int jobs = 1;
  std::uint64_t seed = 0;
  fs::path out;
  fs::path corpus;  ///< Has a folder for each target, and grows from run to run.
  bool seeded =
      true;  ///< Whether to play the suite and the project's saved games, and add those to the corpus.
  bool thorough = false;  ///< Most of the time is sanitized, with the costly checks as frequent as in replay.
  Material material = Material::any;
};

/// Stops at the first failure.
Result run_campaign(const Installation& installation, UnderTest& tested, const CampaignOptions& options,
                    const Progress& progress);

/// What the parts of a campaign share.
struct Campaign {
  const Installation& installation;
  UnderTest& tested;
  const CampaignOptions& options;
  const Progress& progress;
  const Deadline& limit;        ///< When even the work that a pass needs is given up.
  const Deadline& end;          ///< When the search stops, once that work is done.
  const Deadline& last_moment;  ///< For reporting a failure.
  Result result{.name = "fuzz", .work = {Work::Unit::fuzzing, 0}};
  Coverage coverage{};
  Stopwatch watch{};
  std::mutex mutex{};  ///< Guards the result and the coverage while several turns run.

  /// The row of the table that has this name. It lasts until the next call.
  TargetWork& row(const std::string& name);
  Rigour rigour() const { return TargetSettings{.thorough = options.thorough}.rigour(); }

  /// Adds what a game has taken to the counts, and to its row of the table.
  void count(TargetWork& row, const Game& game, const Script& script, bool is_new);
  void show_progress();
  /// Triages the failure, and adds its bug to the result. Call it once nothing else runs.
  void report(const SeenFailure& seen);
};

/// Searches every build in turns, on all cores. The workers are those of the build that is shipped.
void search(Campaign& campaign, std::optional<Workers>& workers);

/// Adds the games below `saved_cases` to each target's folder in `corpus`.
void plant_seeds(const fs::path& saved_cases, const fs::path& corpus);

}  // namespace duckchess
