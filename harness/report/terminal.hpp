// Reports as plain text. Whatever came from a user or a program is made printable first.
#pragma once

#include <string>

#include "coverage/coverage.hpp"
#include "report.hpp"

namespace duckchess {

enum class Colour : std::uint8_t { off, on };

/// The game, the board and the reason for one command's answer, and how it failed unless that is
/// Symptom::none.
std::string bug_text(const Bug& bug, Colour colour);
std::string result_text(const Result& result, Colour colour);

/// What follows the results: their totals and, for several programs, a table of programs by bugs.
std::string closing_text(const Report& report, Colour colour);

/// Names up to `most_named` missing features of each family.
std::string coverage_text(const Coverage& coverage, std::size_t most_named);

}  // namespace duckchess
