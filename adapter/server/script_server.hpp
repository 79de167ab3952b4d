#pragma once

#include "duckchess/implementation.hpp"
#include "mailbox.hpp"

namespace duckchess {

/// Reads scripts, each as its size and then as to_wire() gives it. It puts each subject's reply to each
/// request in the mailbox, and one more byte after the last. When the room is full or the script is done it
/// writes a byte, and waits until it is sent a byte or the next script.
[[noreturn]] void serve_scripts(std::span<const Subject> subjects, const Mailbox& mailbox,
                                const Descriptor& input, const Descriptor& output);

}  // namespace duckchess
