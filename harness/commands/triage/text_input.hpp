// Raw bytes as the input of the parsers, which are the harness's own.
#pragma once

#include "run/os/installation.hpp"
#include "triage.hpp"

namespace duckchess {

/// Tries them in a new process, and if `sanitized` in the text target too. Text has no rules to shrink it by,
/// so a failure is shrunk only by cutting out ever smaller parts.
std::optional<Bug> bug_in_text(std::string bytes, const Installation& installation, bool sanitized,
                               const TriageOptions& options);

}  // namespace duckchess
