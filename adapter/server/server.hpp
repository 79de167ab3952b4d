// All of duckchess that an engine's executable holds. The command starts it with one of these lines:
//   describe                                  writes its subjects, and ends
//   places                                    writes where its blocks of code are, and ends
//   answer IMPL MAILBOX MARKS                 answers scripts, and marks the blocks that it reaches
//   serve IMPL LANGUAGE NAME                  speaks the line protocol
//   judge IMPL LANGUAGE NAME SOURCE [FEN]     plays a stream of commands
#pragma once

#include "duckchess/implementation.hpp"

namespace duckchess {

/// Does that job, and gives the exit code.
int run_server(std::span<const std::string> words, std::vector<Subject> subjects);

}  // namespace duckchess
