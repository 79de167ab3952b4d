// The contest's subcommands, from their options to a report.
#pragma once

#include "contest/programs/builder.hpp"
#include "contest/programs/contest_program.hpp"
#include "subcommands/task.hpp"

namespace duckchess {

/// What the command line says of programs.
struct ContestTask {
  Words command{};  ///< What followed "--".
  bool is_submission =
      false;  ///< Whether that is one file, to be run as a submission though it is not source.
  ProgramOptions program{};
  bool first = false;  ///< Whether a search stops at a program's first bug.

  bool names_submission() const { return (is_submission && command.size() == 1) || is_lone_source(command); }
  /// Whether it is a command whose runs all have the current folder, where each might write a file.
  bool shares_a_folder() const { return !command.empty() && !names_submission() && !program.names_files(); }
  bool names_folder() const {
    std::error_code no_folder;
    return command.size() == 1 && fs::is_directory(command[0], no_folder);
  }
};

/// The submission or the command that follows "--".
Program program_after_dashes(Builder& builder, const ContestTask& contest);

// These throw InputError, or another std::runtime_error, if there is nothing that they can test.
Report check_programs(const Task& task, const ContestTask& contest);
Report grade_submissions(const Task& task, const ContestTask& contest);  ///< For a folder after "--".

}  // namespace duckchess
