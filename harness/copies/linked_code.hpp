// All the code that one program holds or loads, as far as the owner's link commands show.
#pragma once

#include <set>

#include "linking.hpp"

namespace duckchess::copies {

struct LinkedCode {
  Link program;
  std::vector<Link> libraries{};  ///< The project's shared libraries, each after those that it needs.
  std::vector<Link> plugins{};    ///< The project's plugins, if it calls dlopen().
  std::set<fs::path> foreign_libraries{};  ///< The other shared libraries.
  /// The project's libraries that it may load, and whose copies it would not be given.
  std::set<fs::path> may_load{};
  bool may_start_threads = false;
};

/// Throws InputError if the program's link was not recorded.
LinkedCode code_of(const Project& project, const fs::path& program);

}  // namespace duckchess::copies
