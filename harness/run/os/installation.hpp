#pragma once

#include <string>

#include "files.hpp"

namespace duckchess {

/// Where a harness finds its other parts.
struct Installation {
  std::string name;     ///< "duckchess", or what duckchess_add_harness() was told.
  std::string command;  ///< How to call it again.
  fs::path fuzzers;     ///< Holds NAME-fuzz-game and the others, unless it was built without libFuzzer.
  fs::path data;        ///< Holds the folders corpus and suite.
  std::string version{};
  std::string commit{};  ///< Of the project that the engine was built in, if that is in git.
};

}  // namespace duckchess
