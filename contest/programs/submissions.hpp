#pragma once

#include <span>
#include <string>
#include <vector>

#include "support/system/listing.hpp"

namespace duckchess {

/// Every file that was found is in exactly one of these.
struct Submissions {
  std::vector<fs::path> programs;
  std::vector<Unreadable> untestable;  ///< What cannot be read, or may be a submission but cannot be run.
  std::vector<fs::path> others;
};

/// The files given, and what is below the folders given. Throws InputError if a path is missing.
Submissions find_submissions(std::span<const std::string> paths);

/// Whether the file would be taken for a submission, or for one that cannot be run, if it were in a folder of
/// them.
bool may_be_a_program(const fs::path& file);

/// The same as find_submissions(), but it also throws InputError if it finds nothing that could be a program.
Submissions find_some_submissions(std::span<const std::string> paths);

}  // namespace duckchess
