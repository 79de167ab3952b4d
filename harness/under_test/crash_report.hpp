// The one reader of a crash: how an engine or a contest program died, from its status and what it wrote.
#pragma once

#include "compare/failure/failure.hpp"
#include "support/system/launch.hpp"

namespace duckchess {

/// The failure of a process that did not end well, with its signal, stack, site and log. They all come from
/// this one run.
Failure failure_of(const Exit& exit);

/// For an instrumented copy that ended before its first request, where the engine itself had started. Unless
/// a sanitizer found something, its tool is at fault, and this throws std::runtime_error with its words.
void require_started(const std::string& name, const Exit& exit);

}  // namespace duckchess
