#pragma once

#include <string>
#include <string_view>

namespace duckchess {

/// Whether a binary is one of the system's libraries.
bool is_of_the_system(std::string_view path);

/// A log, with a function and a line for each frame that it gave only as a binary and an offset. It asks
/// addr2line, once for each address. A frame stays as it is if it is the system's, or if addr2line is not
/// installed or cannot tell. Any thread may call it.
std::string with_symbols(std::string_view log);

}  // namespace duckchess
