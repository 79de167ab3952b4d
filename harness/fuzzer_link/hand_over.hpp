// What a fuzz target that is run by hand, or a property, does with a failure.
#pragma once

#include "compare/failure/failure.hpp"

namespace duckchess {

/// The failure in a line or two, with no board.
std::string plain_account(const Failure& failure);

/// Saves what this process has been asked in $DUCKCHESS_OUT or duckchess-out, and has it shrunk by the
/// command that is built with the same implementations. This process could not do that itself, because they
/// remember. Returns the command's report, or else a plain account, the last input's requests, and where all
/// of them are.
std::string hand_over(const Failure& failure, const AskedScripts& asked);

}  // namespace duckchess
