#pragma once

#include <string>
#include <string_view>

namespace duckchess {

/// A sanitizer's log, with a function and a line for each frame that it gave only as a file and an offset.
/// It asks addr2line, and a frame stays as it is if that is not installed or cannot tell.
std::string with_symbols(std::string_view log);

}  // namespace duckchess
