// Command lines that parse, but must not be run. Each of these throws InputError, before anything is started
// or written.
#pragma once

#include "options.hpp"

namespace duckchess::cli {

/// A flag that cannot apply to what is under test would otherwise be ignored in silence.
void refuse_flags_that_cannot_apply(const Options& options);

/// Without its "--", a program would be passed over, and the engine would pass in its place.
void refuse_programs_among_cases(const Options& options);

/// No report may replace a file that the run reads, or join one as a part of its case.
void refuse_reports_over_inputs(const Options& options);

}  // namespace duckchess::cli
