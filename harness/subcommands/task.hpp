// The subcommands that give a verdict, from their options to a report.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "duckchess/implementation.hpp"
#include "os/installation.hpp"
#include "report/report.hpp"
#include "rules/material.hpp"
#include "tested/piped_engine.hpp"

namespace duckchess {

struct Task {
  Installation installation;
  std::vector<Subject> subjects;  ///< The reference first.
  std::shared_ptr<const EngineProgram>
      engine{};                        ///< If set, it is the last of the subjects, and is tested its own way.
  std::vector<std::string> paths{};    ///< Cases, or for `check`, programs.
  std::vector<std::string> command{};  ///< An outside program: what followed "--".
  ProgramOptions program{};
  std::optional<double> seconds{};
  int jobs = 1;
  std::uint64_t seed = 0;
  fs::path out = "duckchess-out";
  std::optional<std::size_t> at{};  ///< Of several wrong answers, the command of the one to show.
  bool first = false;
  bool sanitized = false;  ///< Run cases through the sanitized fuzz targets too.
  bool valgrind = false;   ///< And through the others, under Valgrind.
  Material material = Material::any;
  bool beyond_contest = false;  ///< Give a program games that the contest could not have set.
  Progress progress = [](const Note&) {};
  std::function<void(const Result&)> on_result = [](const Result&) {};  ///< Hears each result as it is ready.

  /// Puts an engine in another process in the place of those that are linked in.
  void use_engine(const std::string& engine_command);

  bool names_submissions() const {
    std::error_code no_folder;
    return command.size() == 1 && fs::is_directory(command[0], no_folder);
  }

  /// Adds a result to the report, with the signal that cut its work short, if one did.
  void add_result(Report& report, Result result) const;

  /// Adds what the subjects are, and a note for each optional member that one has with the wrong signature.
  void describe_subjects(Report& report) const;
};

// These throw InputError, or another std::runtime_error, if there is nothing that they can test.
Report check_programs(const Task& task);
Report replay_cases(const Task& task);
Report grade_submissions(const Task& task);  ///< For a command that is a folder of programs.
Report shrink_case(const Task& task);
Report verify_subjects(const Task& task, int perft_depth);

/// What to explain in the task's one case: command number `task.at`, or else the first that fails, or else
/// the last. Its symptom is Symptom::none if nothing fails there.
Bug explain_case(const Task& task);

/// Notes the files that a subcommand found and had no use for.
std::vector<Note> notes_on_unused(const std::vector<fs::path>& files,
                                  const std::vector<fs::path>& raw_inputs = {});

}  // namespace duckchess
