// What can be learnt from a solution's text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace duckchess {

/// Source that was saved in UTF-16 or GBK, or with a byte order mark, as plain UTF-8. Anything else is
/// unchanged.
std::string as_utf8(std::string_view bytes);

/// The interpreter that a script's first line asks for, and its arguments. Empty if it asks for none.
std::vector<std::string> shebang_of(std::string_view text);

struct JavaNames {
  std::string file;        ///< What javac insists that the file is called.
  std::string main_class;  ///< With its package.
};
JavaNames java_names_in(std::string_view text);

}  // namespace duckchess
