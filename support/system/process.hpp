// What is needed to start any process, and to say how it ended.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "files.hpp"

namespace duckchess {

using Words = std::vector<std::string>;

/// Splits at spaces outside quotes.
Words split_words(std::string_view text);

/// The command, with the absolute path of what a shell would run in the place of its first word. Throws
/// InputError if there is none.
Words with_executable_found(Words command);

/// This process's environment, with these variables in the place of any of the same name.
Words environment_with(Words variables);
/// As exec() takes them.
std::vector<char*> pointers_to(Words& words);

/// Throws std::system_error for an errno from fork() or exec(), with the limit that lies behind it.
[[noreturn]] void throw_cannot_start(const std::string& program, int error);

/// For a child that clears up after its parent: leaves the parent's session, out of reach of Ctrl-C and of a
/// signal to the whole group, and closes every descriptor but these.
void detach_keeping(std::vector<int> kept);

/// Waits for a child to end, and gives its status.
int wait_for(pid_t child);

/// Whether the status is of a signal that a process is sent, and does not earn by a fault of its own.
bool killed_from_outside(int status);

/// "SIGSEGV" or "exit code 3", from a status given by wait().
Note describe_status(int status);

}  // namespace duckchess
