// Tests games and fuzzers' bytes on the implementations that are linked in, surviving their crashes.
#pragma once

#include <optional>
#include <vector>

#include "cases/cases.hpp"
#include "duckchess/implementation.hpp"
#include "report/report.hpp"
#include "targets.hpp"

namespace duckchess {

class Triage {
 public:
  /// `subjects` begins with the reference. Construct it, and use it, while this process has one thread.
  Triage(const Installation& installation, std::vector<Subject> subjects);

  struct Catch {
    Finding finding;
    bool sanitized = false;             ///< Whether it takes the sanitized targets to show it.
    std::optional<std::string> text{};  ///< For a failure of the parsers, which has no game: their input.
  };

  /// Also compares every subject with the case's saved answers.
  std::optional<Catch> test(const Case& saved, bool sanitized);

  /// Reads the bytes as each of `targets` would, first in this build and then, if `also_sanitized`, under the
  /// sanitizers.
  std::optional<Catch> test_bytes(std::string_view bytes, bool also_sanitized,
                                  std::span<const FuzzTarget> targets = all_fuzz_targets);

  /// Shrinks it, and saves it in `out`.
  Bug pin_down(const Catch& caught, const fs::path& out, const Deadline& deadline);

 private:
  Oracle oracle(bool sanitized, double patience = 2);
  std::optional<Failure> test_text(std::string_view bytes, bool sanitized);
  Bug pin_down_text(const Catch& caught, const fs::path& out, const Deadline& deadline);
  Supervisor& supervisor();

  const Installation& installation_;
  std::vector<Subject> subjects_;
  std::optional<Supervisor> supervisor_;
};

}  // namespace duckchess
