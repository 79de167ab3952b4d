// Where a language's compiler or interpreter really is. A version manager puts a script in front of it.
#pragma once

#include "languages.hpp"

namespace duckchess {

struct Tool {
  Words command;                ///< The first word is an absolute path.
  std::vector<fs::path> homes;  ///< The folders that it is installed in.

  /// A program that is installed with it, or else the one on PATH.
  std::string companion(const std::string& name) const;
};

/// Asks the language's tool, or the user's own `compiler` if there is one, in an empty `folder`. Throws
/// InputError if it is missing.
Tool find_tool(const SourceLanguage& language, const Words& compiler, const fs::path& folder);

}  // namespace duckchess
