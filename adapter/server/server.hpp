// All of duckchess that an engine's executable holds. The command starts it with one of these lines:
//   describe                                  writes its subjects, and ends
//   answer IMPL MAILBOX                       answers scripts
//   serve IMPL LANGUAGE NAME                  speaks the line protocol
//   judge IMPL LANGUAGE NAME SOURCE [FEN]     plays a stream of commands
#pragma once

#include "duckchess/implementation.hpp"

namespace duckchess {

/// Does that job, and gives the exit code.
int run_server(std::span<const std::string> words, std::vector<Subject> subjects);

}  // namespace duckchess
