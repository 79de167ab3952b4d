// Whole files. Errors are std::system_error, and name the path.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "descriptor.hpp"

namespace duckchess {

namespace fs = std::filesystem;

Descriptor open_to_read(const fs::path& path);
std::string read_file(const fs::path& path);
std::optional<std::string> read_file_if_present(const fs::path& path);

/// Writes a scratch file in place.
void write_scratch_file(const fs::path& path, std::string_view bytes);

/// Makes the file appear whole or not at all, whenever the process is killed. Returns false, and changes
/// nothing, if the name is taken.
bool create_file(const fs::path& path, std::string_view bytes);

/// The same, but replaces what is there. A device or a pipe is simply written to.
void replace_file(const fs::path& path, std::string_view bytes);

void make_folder(const fs::path& folder);

/// Every file in the folder and below it, in order of path. Hidden files and folders are left out.
std::vector<fs::path> files_below(const fs::path& folder);

/// Makes the folder, and waits until no other process holds it. The lock goes with the descriptor.
Descriptor lock_folder(const fs::path& folder);

/// The executable that a shell would run for this name.
std::optional<fs::path> find_executable(const std::string& name);

}  // namespace duckchess
