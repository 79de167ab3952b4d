// The subcommands that give a verdict, from their options to a report.
#pragma once

#include "copies/installation.hpp"
#include "triage/saved_case.hpp"

namespace duckchess {

struct Task {
  Installation installation;
  std::vector<std::string> paths{};  ///< Cases, or for `check`, programs.
  bool names_what_to_test = false;   ///< Or else it is the harness's own engine.
  std::optional<double> seconds{};   ///< With 0, a search does what a pass needs, however long that takes.
  int jobs = 1;
  std::uint64_t seed = 0;
  fs::path out = "duckchess-out";
  CaseRunner::Options cases{};
  std::vector<std::string> known{};  ///< The saved cases of known bugs, or folders of them.
  Progress progress = [](const Note&) {};
  std::function<void(const Result&)> on_result = [](const Result&) {};  ///< Hears each result as it is ready.

  bool has_time_limit() const { return seconds > 0; }

  /// Adds a result to the report, with the signal that cut its work short, if one did.
  void add_result(Report& report, Result result) const;
  /// Adds what was tested.
  void describe(const UnderTest& tested, Report& report) const;
};

// These throw InputError, or another std::runtime_error, if there is nothing that they can test.
Report replay_cases(const Task& task, UnderTest& tested);
Report shrink_case(const Task& task, UnderTest& tested, const Deadline& limit);
Report verify(const Task& task, UnderTest& tested, int perft_depth);

/// What to explain in the task's one case: the command that it names, or else the first that fails, or else
/// the last. Its symptom is Symptom::none if nothing fails there.
Bug explain_case(const Task& task, UnderTest& tested);

}  // namespace duckchess
