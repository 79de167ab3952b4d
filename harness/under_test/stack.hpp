// Reads a stack from what a process wrote as it died, whatever its language or tool.
#pragma once

#include <string_view>
#include <vector>

#include "compare/failure/failure.hpp"

namespace duckchess {

/// Whether a source file is neither a library's nor one of our headers.
bool is_owners_source(const std::string& path);

/// The frame that a line holds, if it is one of a sanitizer's, Valgrind's or our server's.
std::optional<Frame> native_frame_in(std::string_view line);

/// The first stack in the log, innermost first. Beside those tools it knows failed assertions, and the traces
/// of Python, Java, Rust and Go.
std::vector<Frame> stack_in(std::string_view log);

/// "a.cpp:12" for a frame in "/src/a.cpp", or nothing if its line is not known.
std::string line_of(const Frame& frame);

}  // namespace duckchess
