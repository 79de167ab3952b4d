// Tests games and fuzzers' bytes on the implementations that are linked in, surviving their crashes.
#pragma once

#include <optional>
#include <vector>

#include "cases/cases.hpp"
#include "duckchess/implementation.hpp"
#include "tested/targets.hpp"
#include "triage/triage.hpp"

namespace duckchess {

/// The builds to try after the plain one.
struct AlsoUnder {
  bool sanitizers = false;
  bool valgrind = false;
};

class LinkedTester {
 public:
  /// `subjects` begins with the reference. Construct it, and use it, while this process has one thread.
  LinkedTester(const Installation& installation, std::vector<Subject> subjects, Material material)
      : installation_(installation), subjects_(std::move(subjects)), material_(material) {}

  /// Also compares every subject with the case's saved answers.
  std::optional<Finding> test(const Case& saved, AlsoUnder also);
  /// Reads the bytes as each of `targets` would.
  std::optional<Finding> test_bytes(std::string_view bytes, AlsoUnder also,
                                    std::span<const FuzzTarget> targets = all_fuzz_targets);
  /// triage(), on the build that showed the failure.
  Bug triage_finding(const Finding& found, const TriageOptions& options);

  /// Whether the sanitized targets notice leaks here.
  bool sees_leaks();

 private:
  struct Way {
    Variant variant = Variant::usual;
    Checks checks = Checks::thorough;
    double patience = 2;  ///< The seconds that a short game may take.
    bool symbols = true;
    bool whole_stacks = false;
  };

  Run run(const Game& game, const Way& way);
  Oracle oracle(const Way& way);
  Oracle quick_oracle(const Finding& finding);
  Launch launch(FuzzTarget target, Flavour flavour, const Way& way);
  std::optional<Failure> run_in_target(const Game& game, Flavour flavour, const Way& way);
  Finding at_its_source(const Finding& finding);
  void add_stack(Bug& bug);
  std::optional<Finding> test_text(std::string_view bytes, Variant variant);
  Bug triage_text(const Finding& finding, const TriageOptions& options);
  Supervisor& supervisor() { return supervisor_ ? *supervisor_ : supervisor_.emplace(); }

  const Installation& installation_;
  std::vector<Subject> subjects_;
  Material material_;
  std::optional<Supervisor> supervisor_;
  std::optional<bool> sees_leaks_;
};

}  // namespace duckchess
