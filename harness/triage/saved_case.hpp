// Tries a saved game, a saved script or a fuzzer's input on what is under test.
#pragma once

#include "lasting_copies.hpp"
#include "report/report.hpp"
#include "saved_cases/cases.hpp"
#include "triage.hpp"

namespace duckchess {

class CaseRunner {
 public:
  struct Options {
    Material material = Material::any;
    bool beyond_contest = false;      ///< Give a program games that the contest could not have set.
    std::optional<std::size_t> at{};  ///< Of several wrong answers, the command of the one to show.
    int least_runs = 1;               ///< Before a case is taken to pass. A script may ask for more.
  };

  /// It refers to what is under test.
  CaseRunner(UnderTest& tested, Options options) : tested_(tested), options_(options) {}

  struct Trial {
    Result result;  ///< With no bug yet.
    std::optional<SeenFailure> seen{};
    bool saved_answer_is_wrong = false;
    int runs = 0;                     ///< That were finished.
    LastingCopies* copies = nullptr;  ///< If set, while it is being tried, these may serve.

    bool failed() const { return seen.has_value(); }
  };

  /// Throws InputError, or std::system_error, if a file cannot be read.
  Trial try_case(const CaseFiles& files, const Deadline& deadline = {}, LastingCopies* copies = nullptr);

  /// The same for many, on so many cores, with an error as a trial's result. `hear` is told of each in order,
  /// one at a time, until it returns false, and then only of those that have failed.
  void try_cases(std::span<const CaseFiles> cases, int jobs, const Deadline& deadline,
                 const std::function<bool(Trial&)>& hear);

  /// For a trial that failed: its bug, in the file that it came from. What is learnt about one wrong answer
  /// is kept for the next.
  Bug bug_in_place(const Trial& trial, const Deadline* end = nullptr);

 private:
  void try_script(const fs::path& file, Trial& trial, const Deadline& deadline);
  void try_game(const CaseFiles& files, Trial& trial, const Deadline& deadline);
  void try_raw_input(const fs::path& file, Trial& trial, const Deadline& deadline);
  void ask_in_new_processes(const Questions& questions, int runs, const Transcript* answers, Trial& trial,
                            const Deadline& deadline);
  void ask(const Questions& questions, int runs, const Transcript* answers, Trial& trial,
           const Deadline& deadline);
  Trial try_or_tell_why_not(const CaseFiles& files, const Deadline& deadline, LastingCopies* copies);

  UnderTest& tested_;
  Options options_;
  Deadline endless_;
  std::map<Variant, Diagnosis> diagnoses_;
};

/// Why a contest program cannot be given the case, if there is a reason. Throws as try_case() does.
std::optional<Note> why_unfit_for_a_program(const CaseFiles& files, const CaseRunner::Options& options);

}  // namespace duckchess
