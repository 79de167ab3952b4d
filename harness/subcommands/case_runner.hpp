#pragma once

#include <memory>

#include "cases/cases.hpp"
#include "task.hpp"
#include "triage/triage.hpp"

namespace duckchess {

/// Tests saved cases on what a task names: an outside program, a piped engine, or else the implementations
/// that are linked in.
class CaseRunner {
 public:
  virtual ~CaseRunner() = default;

  /// Gives a result with at most one bug, which holds only its finding. Throws InputError, or
  /// std::system_error, if a file cannot be read.
  virtual Result test(const CaseFiles& files) = 0;

  /// triage(), on whatever this runs.
  virtual Bug triage_finding(const Finding& finding, const TriageOptions& options) = 0;
};

/// The reason, unless the contest could have set the game, or `beyond_contest` excuses that it could not.
std::optional<Note> why_no_program_gets(const Game& game, bool beyond_contest);

/// Builds the program, if there is one.
std::unique_ptr<CaseRunner> make_case_runner(const Task& task);

}  // namespace duckchess
