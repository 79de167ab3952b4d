#pragma once

#include <string>
#include <string_view>

namespace duckchess {

/// An error is put into English where it is thrown, far below the reports. This gives it in the report's
/// language, by matching it against a table. What a compiler or a program said stays as it is.
std::string translated(std::string_view error);

}  // namespace duckchess
