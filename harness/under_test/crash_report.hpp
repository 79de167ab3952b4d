// Reads how the code under test died from what its process wrote: a sanitizer's, libFuzzer's or Valgrind's
// report.
#pragma once

#include <string_view>
#include <vector>

#include "compare/failure/failure.hpp"
#include "support/system/launch.hpp"

namespace duckchess {

/// Whether it has a line, and that is in no library and in none of our headers.
bool in_code_under_test(const Frame& frame);

/// The first stack in the log.
std::vector<Frame> stack_in(std::string_view log);

/// Gives the failure this log, and the stack, lines and last words that are in it.
void read_log(Failure& failure, std::string log);

/// The failure of a process that did not end well, with its signal, stack and log.
Failure failure_of(const Exit& exit);

/// For an instrumented copy that ended before its first request, where the engine itself had started. Unless
/// a sanitizer found something, its tool is at fault, and this throws std::runtime_error with its words.
void require_started(const std::string& name, const Exit& exit);

}  // namespace duckchess
