// `fuzz`: the games that a pass needs, and then a search on all cores until the time is up.
//
// The known cases, the saved cases and the suite are played on the build that is shipped. search.cpp then
// gives out turns: to blind_search.cpp for each build, and to guided_search.cpp for each libFuzzer target. A
// blind turn sends scripts to a process. A target decodes each game itself, compares it by examine(), and
// leaves its latest inputs in shared memory.
//
// Each failure goes to the BugTracker, and a new process takes the place of the one that failed. leaning.cpp
// has the next games leave out something that the bug needs.
#pragma once

#include <mutex>

#include "copies/installation.hpp"
#include "fuzzer_link/channel.hpp"
#include "games/coverage/coverage.hpp"
#include "leaning.hpp"
#include "scope.hpp"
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
  bool first = false;                ///< Whether it stops at the first new bug.
  std::vector<std::string> known{};  ///< The saved cases of known bugs, or folders of them.
  std::optional<std::string> only{};
  std::function<void(const Bug&)> on_bug = [](const Bug&) {
  };  ///< Hears of each new one as soon as it is saved.
};

Result run_campaign(const Installation& installation, UnderTest& tested, const CampaignOptions& options,
                    const Progress& progress);

/// What the parts of a campaign share.
class Campaign {
 public:
  /// It refers to its arguments.
  Campaign(const Installation& its_installation, UnderTest& under_test, const CampaignOptions& its_options,
           const Progress& its_progress);

  const Installation& installation;
  UnderTest& tested;
  const CampaignOptions& options;
  const Progress& progress;
  const Scope scope;
  const Stopwatch watch;
  Deadline limit;              ///< When even the work that a pass needs is given up.
  const Deadline last_moment;  ///< For reporting a failure.
  BugTracker bugs;

  std::mutex mutex;  ///< Guards the rest while several turns run.
  Result result{.name = "fuzz", .work = {Work::Unit::fuzzing, 0}};
  Coverage coverage;
  Leaning leaning;

  /// When the search stops, once the work that a pass needs is done.
  const Deadline& end() const { return end_.value(); }
  void begin_search();

  /// The row of the table that has this name. It lasts until the next call.
  TargetWork& row(const std::string& name);
  /// Adds what a game has taken to the counts, and to its row of the table.
  void count(TargetWork& row, const Game& game, const Script& script, bool is_new);
  void show_progress();
  Omissions omissions_now() const { return leaning.at(watch.seconds()); }

  /// Reports the failure if it is new, and leans away from it. Returns whether the run goes on. Call it
  /// without the mutex.
  bool goes_on_after(const SeenFailure& seen, double seconds_lost, const Note& origin = {});
  /// The same work, with its failures taken in that way.
  Workers::Work going_on(Workers::Work work);

  /// How often each request and action has been compared.
  std::vector<std::pair<std::string, std::uint64_t>> asked() const;

 private:
  TriageOptions triage_options() const;

  std::optional<Deadline> end_;
};

/// Searches every build in turns, on all cores. The workers are those of the build that is shipped.
void search(Campaign& campaign, std::optional<Workers>& workers);

}  // namespace duckchess
