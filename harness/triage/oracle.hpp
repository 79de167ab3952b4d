// Runs a script in a new process, and gives its failure. It alone knows about repeating, and which build
// runs.
#pragma once

#include "diagnose/diagnosis.hpp"
#include "games/rules/material.hpp"
#include "report/bug.hpp"
#include "under_test/under_test.hpp"

namespace duckchess {

/// With so many runs, a failure that shows one time in five is missed one time in 70,000.
inline constexpr int runs_to_give_up = 50;

/// The seconds that were asked for the search, and what it takes to start some runs and to confirm the
/// result.
double seconds_for_triage(UnderTest& tested, double for_the_search);

/// It is cheap to copy, and refers to what is under test and to the deadline.
class Oracle {
 public:
  struct Terms {
    Material material = Material::any;  ///< A script with more pieces is taken to pass.
    /// Whether a failure counts though another comes before it, as when each mistake of a program is told.
    bool among_others = false;
    /// Whether a failure is of a bug that has been told already. That is not taken for the cause of a later
    /// one, or it would hide every other bug.
    std::function<bool(const Case&)> is_told = [](const Case&) { return false; };
    /// Whether a failure is sure to be of such a bug, as when its mistake gives it. No other is shrunk to
    /// that, though the two may look alike.
    std::function<bool(const Case&)> is_of_another_bug{};
  };

  /// What came of running a script until it failed.
  struct Sighting {
    Run run;       ///< The last.
    int runs = 0;  ///< How many each build has finished, with the one that failed.
  };

  Oracle(UnderTest& tested, const Deadline& deadline, Terms terms);

  UnderTest& tested() const { return *tested_; }
  Material material() const { return terms_.material; }
  bool is_told(const Case& failing) const { return terms_.is_told(failing); }
  /// Whether a search should stop, to leave time for confirming and explaining what it has found.
  bool is_time_to_stop() const { return is_out_of_time() || deadline_->seconds_left() < seconds_kept_; }
  /// From then on every run is cut short, and so looks like a pass.
  bool is_out_of_time() const { return deadline_->passed(); }

  // Each of these gives an oracle that differs in one way.

  Oracle in(Variant build) const;
  /// It runs the bug's build, as often as its rate calls for.
  Oracle about(const Bug& bug) const;
  Oracle among_others() const;
  /// A failure does not count if the sanitized copy meets an earlier one.
  Oracle refusing_earlier_breaches() const;
  /// It keeps one process for as long as that can go on, which is many times quicker. What the process
  /// remembers may mislead, so a new one must confirm the result. Gives nothing where that cannot serve.
  std::optional<Oracle> in_one_process() const;

  /// Gives the questions to every build that a verdict needs, up to so many times.
  Sighting verdict_on(const Questions& questions, int most_runs,
                      const Transcript* right_answers = nullptr) const;
  /// The same for a failure that was seen in some build, and in the builds most likely to show it.
  Sighting look_for(const Failure& seen, const Script& script, int most_runs) const;

  /// Runs the script, and gives its failure if `wanted` covers that. It gives up on a hang early.
  std::optional<Case> failure_like(const Identity& wanted, const Script& script) const;
  /// The same for games, each of which is asked what the failure was.
  GameOracle of_games_like(const Failure& failure) const;
  /// What the sanitized copy finds before the case's failure, or as the cause of it. `has_new_questions` says
  /// that the script holds more than the run which failed was asked.
  std::optional<Case> earlier_breach(const Case& failing, bool has_new_questions = false) const;
  /// One run, within the usual limits.
  Run run(const Script& script, RunSettings settings = {RunSettings::Purpose::evidence}) const;
  /// The same of another engine.
  Run run_on(UnderTest& other, const Script& script) const {
    return other.run(script, {RunSettings::Purpose::evidence}, *deadline_);
  }

  /// With its rate, and with the failure of one of the runs that were counted, at the whole limit.
  Bug confirmed_with_rate(Bug bug) const;
  /// A contest program plays one game in each process, so its runs should agree. If other runs of the script
  /// give other failures than these, the result is one failure of Symptom::unrepeatable.
  std::vector<Failure> if_repeatable(const Script& script, std::vector<Failure> failures,
                                     const Transcript* right_answers = nullptr) const;

  /// Gives the answers to games whose commands are given as they are by that request.
  Transcriber transcriber(Request like = {Ask::play}) const;

 private:
  Sighting until_it_fails(const Questions& questions, int most_runs, RunSettings settings,
                          const std::function<std::vector<Variant>()>& builds) const;
  bool may_run(const Script& script) const;
  std::vector<Failure> chase(const Script& script, Symptom symptom) const;
  std::vector<Failure> eligible_failures(const Script& script, std::vector<Failure> failures) const;

  UnderTest* tested_;
  const Deadline* deadline_;
  Terms terms_;
  double seconds_kept_;
  Variant build_ = Variant::usual;
  int tries_ = 1;  // How many times a script is run before it is taken to pass.
  bool refuses_earlier_breaches_ = false;
  double most_leaves_ = Deadline::endless;  // The reference might never finish a count that is much larger.
  std::shared_ptr<std::unique_ptr<Process>> kept_;
};

}  // namespace duckchess
