#pragma once

#include "channel.hpp"

namespace duckchess {

/// Reads scripts from standard input, each as its size and then as to_wire() gives it. It puts each subject's
/// reply to each request in the channel's room, where no crash can lose it, and one more byte after the last.
/// When the room is full or the script is done it waits, until it is sent a byte or the next script.
[[noreturn]] void serve_scripts(const Channel& channel, std::span<const Subject> subjects);

/// Ends the process if it is built with LeakSanitizer, and that finds a leak.
void exit_if_leaking();

}  // namespace duckchess
