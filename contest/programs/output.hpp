// Reads a program's output as the judge would, and as far as it can beyond that. Whether an answer is right
// is not its business.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "compare/failure/failure.hpp"

namespace duckchess {

struct Reading {
  Transcript answers{};  ///< As far as each is sure to belong to its command.
  /// Lines that are not exactly an answer, in order, and then too few or too many lines.
  std::vector<Failure> flaws{};
};

/// CRLF, and spaces and NULs at the end of a line, are forgiven. The right answers show which lines are
/// missing or extra.
Reading read_output(std::string_view output, std::span<const Answer> right);

/// The same for a program that died: its whole lines, with no complaint about the rest.
Reading read_output_before_crash(std::string_view output, std::span<const Answer> right);

}  // namespace duckchess
