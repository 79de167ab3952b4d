// What a file's name says about its part in a saved game.
#pragma once

#include <cstdint>
#include <string>

#include "support/system/files.hpp"

namespace duckchess {

enum class Holds : std::uint8_t { unknown, input, answers, start, script };

struct CaseName {
  Holds holds = Holds::unknown;
  bool by_extension = false;  ///< Or else by a word in its name or its folder's, which may be chance.
  bool preferred = false;     ///< Whether its extension is one that duckchess writes.
  std::string stem{};
  std::string key{};  ///< The same for all the files of one case: "*1" for Input1.txt and output1.txt.
};

CaseName read_case_name(const fs::path& path);

/// Holds::input for a folder called "inputs", and so on.
Holds folder_holds(const fs::path& folder);

}  // namespace duckchess
