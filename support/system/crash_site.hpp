// Reads where a process went wrong from what it wrote to standard error.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace duckchess {

struct CrashSite {
  /// The source line, as "a.cpp:12". For an index out of bounds it is the array instead, as one such slip is
  /// often pasted many times. Empty if nothing says.
  std::string place{};
  std::vector<std::string> lines{};  ///< Each source line at which it happened.
};

/// Whether a line of a trace is in a language's own library or runtime.
bool in_a_library(const std::string& line);

/// It knows the sanitizers, failed assertions, and the traces of Python, Java, Rust and Go.
CrashSite crash_site(std::string_view errors);

}  // namespace duckchess
