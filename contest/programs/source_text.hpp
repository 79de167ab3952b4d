// What can be learnt from a solution's text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace duckchess {

/// The interpreter that a script's first line asks for, and its arguments. Empty if it asks for none.
std::vector<std::string> shebang_of(std::string_view text);

/// Whether a line of C or C++ is a `#pragma GCC optimize`.
bool sets_optimisation(std::string_view text);

struct JavaNames {
  std::string file;        ///< What javac insists that the file is called.
  std::string main_class;  ///< With its package.
};
JavaNames java_names_in(std::string_view text);

}  // namespace duckchess
