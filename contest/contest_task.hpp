// The contest's subcommands, from their options to a report.
#pragma once

#include "commands/task.hpp"
#include "contest/programs/builder.hpp"
#include "contest/programs/contest_program.hpp"

namespace duckchess {

/// What the command line says of programs.
struct ContestTask {
  Words command{};  ///< What followed "--".
  ProgramOptions program{};
  bool first = false;  ///< Whether a search stops at a program's first bug.

  bool names_folder() const {
    std::error_code no_folder;
    return command.size() == 1 && fs::is_directory(command[0], no_folder);
  }
};

/// A submission if it is a lone source file, and otherwise a command.
Program program_after_dashes(Builder& builder, const ContestTask& contest);

// These throw InputError, or another std::runtime_error, if there is nothing that they can test.
Report check_programs(const Task& task, const ContestTask& contest);
Report grade_submissions(const Task& task, const ContestTask& contest);  ///< For a folder after "--".

}  // namespace duckchess
