// The seccomp filters. Each binds this process and all that it starts, and returns false, with errno set, if
// it cannot be loaded.
#pragma once

namespace duckchess {

/// Allows what computes, opens files by name, and starts processes. That leaves out sockets, whatever
/// outlives a run, and the changes to a file that Landlock does not see: its mode, its owner, its times and
/// its attributes.
bool allow_only_harmless_system_calls();

/// For a Landlock that does not confine signals: they may go only to this very process.
bool allow_only_signals_to_itself();

}  // namespace duckchess
