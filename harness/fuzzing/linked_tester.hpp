// Tests games and fuzzers' bytes on the implementations that are linked in, surviving their crashes.
#pragma once

#include <optional>
#include <vector>

#include "cases/cases.hpp"
#include "duckchess/implementation.hpp"
#include "targets.hpp"
#include "triage/triage.hpp"

namespace duckchess {

class LinkedTester {
 public:
  /// `subjects` begins with the reference. Construct it, and use it, while this process has one thread.
  LinkedTester(const Installation& installation, std::vector<Subject> subjects)
      : installation_(installation), subjects_(std::move(subjects)) {}

  /// Also compares every subject with the case's saved answers.
  std::optional<Finding> test(const Case& saved, bool also_sanitized);

  /// Reads the bytes as each of `targets` would, first in this build and then, if `also_sanitized`, under the
  /// sanitizers.
  std::optional<Finding> test_bytes(std::string_view bytes, bool also_sanitized,
                                    std::span<const FuzzTarget> targets = all_fuzz_targets);

  /// triage(), on the build that showed the failure.
  Bug triage_finding(const Finding& finding, const TriageOptions& options);

 private:
  Oracle oracle(Variant variant, double patience = 2);
  std::optional<Finding> test_text(std::string_view bytes, Variant variant);
  Bug triage_text(const Finding& finding, const TriageOptions& options);
  Supervisor& supervisor() { return supervisor_ ? *supervisor_ : supervisor_.emplace(); }

  const Installation& installation_;
  std::vector<Subject> subjects_;
  std::optional<Supervisor> supervisor_;
};

}  // namespace duckchess
