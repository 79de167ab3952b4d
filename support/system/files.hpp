// Whole files. Errors are std::system_error, and name the path.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/io/descriptor.hpp"

namespace duckchess {

namespace fs = std::filesystem;

Descriptor open_to_read(const fs::path& path);

inline constexpr std::size_t largest_file = std::size_t{1} << 30;

/// Refuses a file of more than `most` bytes: at once if its size is known, or else when that many have come.
std::string read_file(const fs::path& path, std::size_t most = largest_file);
std::optional<std::string> read_file_if_present(const fs::path& path);

/// Writes a scratch file in place.
void write_scratch_file(const fs::path& path, std::string_view bytes);

/// Makes the file appear whole or not at all, whenever the process is killed. Returns false, and changes
/// nothing, if the name is taken.
bool create_file(const fs::path& path, std::string_view bytes);

/// The same, but replaces what is there. A device or a pipe is simply written to.
void replace_file(const fs::path& path, std::string_view bytes);

/// Adds to the end of the file, which is made if need be.
void append_to_file(const fs::path& path, std::string_view bytes);

/// Throws now what replace_file() would throw later, as far as that can be known. It makes the file's folder.
void require_writable(const fs::path& path);

void make_folder(const fs::path& folder);

/// Removes a folder, whatever was done to the permissions in it.
void remove_folder(const fs::path& folder);

/// The folder for temporary files.
fs::path temporary_folder();

/// Makes the folder, and waits until no other process holds it. The lock goes with the descriptor.
Descriptor lock_folder(const fs::path& folder);

/// The executable that a shell would run for this name.
std::optional<fs::path> find_executable(const std::string& name);

}  // namespace duckchess
