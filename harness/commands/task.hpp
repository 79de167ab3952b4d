// The subcommands that give a verdict, from their options to a report.
#pragma once

#include <deque>

#include "commands/triage/saved_case.hpp"
#include "duckchess/implementation.hpp"
#include "programs/program.hpp"
#include "run/os/installation.hpp"

namespace duckchess {

struct Task {
  Installation installation;
  std::vector<Subject> subjects{};      ///< Those that are linked in.
  std::optional<std::string> engine{};  ///< The command of a piped engine, to be tested in their place.
  std::vector<std::string> paths{};     ///< Cases, or for `check`, programs.
  std::vector<std::string> command{};   ///< An outside program: what followed "--".
  ProgramOptions program{};
  std::optional<double> seconds{};  ///< With 0, a search does what a pass needs, however long that takes.
  int jobs = 1;
  std::uint64_t seed = 0;
  fs::path out = "duckchess-out";
  CaseRunner::Options cases{};
  bool first = false;
  bool sanitized = false;  ///< Run cases through the sanitized fuzz targets too.
  bool valgrind = false;   ///< And through the others, under Valgrind.
  Progress progress = [](const Note&) {};
  std::function<void(const Result&)> on_result = [](const Result&) {};  ///< Hears each result as it is ready.

  bool has_time_limit() const { return seconds > 0; }

  bool names_submissions() const {
    std::error_code no_folder;
    return command.size() == 1 && fs::is_directory(command[0], no_folder);
  }

  /// What the task names: an outside program, a piped engine, or else the implementations that are linked in.
  /// This is the one place that asks which. It refers to the task, and a program runs under `supervisors`,
  /// which it fills.
  std::unique_ptr<UnderTest> connect(std::deque<Supervisor>& supervisors,
                                     const Deadline& deadline = {}) const;

  /// Adds a result to the report, with the signal that cut its work short, if one did.
  void add_result(Report& report, Result result) const;
  /// Adds what was tested, and its warnings.
  void describe(const UnderTest& tested, Report& report) const;
};

// These throw InputError, or another std::runtime_error, if there is nothing that they can test.
Report check_programs(const Task& task);
Report grade_submissions(const Task& task);  ///< For a command that is a folder of programs.
Report replay_cases(const Task& task, UnderTest& tested);
Report shrink_case(const Task& task, UnderTest& tested, const Deadline& limit);
Report verify(const Task& task, UnderTest& tested, int perft_depth);

/// What to explain in the task's one case: the command that it names, or else the first that fails, or else
/// the last. Its symptom is Symptom::none if nothing fails there.
Bug explain_case(const Task& task, UnderTest& tested);

}  // namespace duckchess
