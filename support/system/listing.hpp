#pragma once

#include <string>
#include <vector>

#include "files.hpp"

namespace duckchess {

/// A folder that cannot be opened, a link that loops or leads nowhere, or something that is no file.
struct Unreadable {
  fs::path path;
  Note cause;

  /// The cause, led by the path unless it names that already.
  Note message() const {
    return cause.english().starts_with(path.string() + ":") ? cause : led_by(path.string(), cause);
  }
};

struct Listing {
  std::vector<fs::path> files;  ///< In order of path.
  std::vector<Unreadable> unreadable;
  std::vector<fs::path> hidden;  ///< Folders, and files.
};

/// Everything in the folder and below it but hidden files and folders. Links are followed.
Listing list_folder(const fs::path& folder);

/// Throws InputError, saying to unpack it, if the path is of a file that is named as an archive.
void refuse_archive(const fs::path& path);

}  // namespace duckchess
