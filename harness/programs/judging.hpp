// Says how a run of a program went wrong, as a contest's judge would.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "failure/failure.hpp"
#include "program.hpp"

namespace duckchess {

/// The wrong, missing and extra lines, in order, ignoring CRLF and trailing white space. It reads on past a
/// wrong answer for as long as both sides agree on which commands were valid.
std::vector<Failure> compare_output(std::span<const Answer> expected, std::string_view output);

/// Everything that went wrong in a run that was not cancelled.
std::vector<Failure> judge_run(const Build& build, const Exit& exit, std::span<const Answer> expected);

/// How many commands the output answers before it ends or falls out of step, rightly or wrongly.
std::size_t answered_commands(std::string_view output, const std::vector<Failure>& failures);

}  // namespace duckchess
