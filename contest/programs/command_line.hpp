#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "run/os/files.hpp"
#include "run/os/launch.hpp"
#include "run/os/process.hpp"

namespace duckchess {

/// Whether the file is an executable, or something that an interpreter or a virtual machine runs.
bool is_code(const fs::path& path);

/// Makes a file or folder appear in the launch's working folder, unless its name is taken there. Code and
/// folders are linked. Anything else is copied, so that the program cannot write to the user's own file.
void bring_along(const fs::path& path, Launch& launch);

/// Sets the launch's arguments and links so that the command means, in another working folder, what it means
/// in this one. Throws std::runtime_error if there is no such executable.
void relocate_command(std::span<const std::string> words, Launch& launch);

}  // namespace duckchess
