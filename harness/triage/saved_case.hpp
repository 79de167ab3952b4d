// Tries a saved game, a saved script or a fuzzer's input on what is under test.
#pragma once

#include "compare/examine.hpp"
#include "copies/installation.hpp"
#include "saved_cases/cases.hpp"
#include "triage.hpp"

namespace duckchess {

class CaseRunner {
 public:
  struct Options {
    Material material = Material::any;
    bool beyond_contest = false;      ///< Give a program games that the contest could not have set.
    std::optional<std::size_t> at{};  ///< Of several wrong answers, the command of the one to show.
  };

  /// It refers to the first two.
  CaseRunner(const Installation& installation, UnderTest& tested, Options options)
      : installation_(installation), tested_(tested), options_(options) {}

  struct Trial {
    Result result;  ///< With no bug yet.
    std::optional<SeenFailure> seen_failure{};
    bool saved_answer_is_wrong = false;

    bool failed() const { return seen_failure.has_value(); }
  };

  /// Throws InputError, or std::system_error, if a file cannot be read.
  Trial try_case(const CaseFiles& files, const Deadline& deadline = {});
  /// The same for many, on so many cores, with an error as a trial's result. `hear` is told of each in order,
  /// one at a time, until it returns false.
  void try_cases(std::span<const CaseFiles> cases, int jobs, const Deadline& deadline,
                 const std::function<bool(Trial&)>& hear);
  /// For a trial that failed. What is learnt about one wrong answer is kept for the next.
  Bug bug_of(const Trial& trial, TriageOptions options);

 private:
  void try_game(const Game& game, Questions questions, const Transcript* answers, Trial& trial,
                const Deadline& deadline);
  void try_raw_input(const fs::path& file, Trial& trial, const Deadline& deadline);

  const Installation& installation_;
  UnderTest& tested_;
  Options options_;
  std::map<Variant, Diagnosis> diagnoses_;
};

/// Why something that knows only these requests cannot be given the case, if there is a reason. Throws as
/// try_case() does.
std::optional<Note> why_unfit(const CaseFiles& files, Asks known, const CaseRunner::Options& options);

}  // namespace duckchess
