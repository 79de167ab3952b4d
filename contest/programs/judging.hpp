// Says how a run of a program went wrong, as a contest's judge would.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "compare/failure/failure.hpp"
#include "program.hpp"

namespace duckchess {

struct Built {
  Variant variant;
  Invocation launch;
};

/// The wrong, missing and extra lines, in order, ignoring CRLF and trailing spaces. It reads on past a
/// wrong answer for as long as both sides agree on which commands were valid.
std::vector<Failure> compare_output(std::span<const Answer> expected, std::string_view output);

/// Everything that went wrong in a run that was not cancelled.
std::vector<Failure> judge_run(const Built& build, const Exit& exit, std::span<const Answer> expected);

/// The answers in the output, as far as each is sure to belong to its command.
Transcript read_answers(std::string_view output, std::span<const Answer> expected,
                        const std::vector<Failure>& failures);

/// Sets the failure's place and lines from a standard error.
void add_crash_site(std::string_view errors, Failure& failure);

/// How many commands the output answers before it ends or falls out of step, rightly or wrongly.
std::size_t answered_commands(std::string_view output, const std::vector<Failure>& failures);

}  // namespace duckchess
