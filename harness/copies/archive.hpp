#pragma once

#include "support/system/files.hpp"

namespace duckchess::copies {

struct Member {
  std::string name;  ///< Without any folder.
  std::string bytes;
};

/// What a static library holds, in order. It may be thin. A file that is no archive, such as a linker script
/// that is named as one, holds nothing.
std::vector<Member> members_of(const fs::path& archive);

}  // namespace duckchess::copies
