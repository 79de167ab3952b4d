// Raw bytes as the input of the parsers, which are the harness's own.
#pragma once

#include "copies/installation.hpp"
#include "triage.hpp"

namespace duckchess {

/// Tries them here, and in the text target if there is one. Text has no rules to shrink it by,
/// so a failure is shrunk only by cutting out ever smaller parts.
std::optional<Bug> bug_in_text(std::string bytes, const Installation& installation,
                               const TriageOptions& options);

}  // namespace duckchess
