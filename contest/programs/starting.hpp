// Tells a program that is wrong from one that was started wrongly.
#pragma once

#include <optional>
#include <string>

#include "program.hpp"

namespace duckchess {

/// For a program that has not answered yet: tries it on the simplest game. If it answers only beside the
/// files of the current folder or of its own, its launch is given those files. If it does not answer at all,
/// this returns its standard error, or throws std::runtime_error if it plainly never started.
std::optional<std::string> examine_start(Program& program, Supervisor& supervisor);

/// For a program that printed nothing: the flags that give it the named files it seems to want, if any.
std::vector<std::string> named_files_flags(const Program& program, const std::string& left_file);

}  // namespace duckchess
