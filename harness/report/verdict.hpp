// The one place where a verdict is decided. Every command and every format of report asks here.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report.hpp"

namespace duckchess {

enum class Verdict : std::uint8_t { pass, fail, incomplete, error, skipped };

/// A pass needs the result's work to be finished, and a new Result's is not.
Verdict verdict(const Result& result);

std::string_view name_of(Verdict verdict);
/// Whether any of its tests were played.
inline bool was_run(const Result& result) {
  return result.error.empty() && (result.work.done > 0 || !result.bugs.empty());
}

std::size_t count_of(Verdict wanted, const Report& report);

/// Why the verdict is neither a pass nor a fail. Empty if it is one.
std::string reason(const Result& result);

/// What follows the verdict: its reason, or else what was tried and how many bugs that found.
std::string outcome(const Result& result);

/// The result's notes, and then for a fail how much of the search was left undone.
std::vector<std::string> notes(const Result& result);

/// Each once, with its sightings in all the results.
std::vector<KnownBug> known_bugs_in(const Report& report);
std::vector<std::string> mended_in(const Report& report);

/// "3 passed, 1 failed"
std::string totals(const Report& report);

/// 2 if something could not be tested, or else 1 if there are bugs, or else 0 if something passed and nothing
/// is incomplete, or else 2.
int exit_code(const Report& report);

/// The cause of an exit code of 2 that no error explains. Empty if there is none.
std::string why_no_verdict(const Report& report);

}  // namespace duckchess
