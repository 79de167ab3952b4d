// Tells a process that the machine stopped from one that went wrong by itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "launch.hpp"
#include "process.hpp"

namespace duckchess {

/// The limits that this process hands down to those it starts. SIZE_MAX stands for none.
struct MachineLimits {
  std::size_t memory_bytes = SIZE_MAX;  ///< Of address space, or of data.
  std::size_t file_bytes = SIZE_MAX;
  std::size_t cpu_seconds = SIZE_MAX;
  std::size_t open_files = SIZE_MAX;

  static MachineLimits current();
};

/// What a process that failed left behind.
struct FailedProcess {
  int status = 0;  ///< As from wait().
  std::string_view errors{};
  std::size_t output_bytes = 0;
  double cpu_seconds = 0;
  std::size_t memory_due = 0;  ///< How much memory it had a right to.
};

/// The limit of the machine that made the process fail, or may have, as a clause for an error message.
std::optional<Note> machine_cause(const FailedProcess& process,
                                  const MachineLimits& limits = MachineLimits::current());

/// Whether the status is of a signal that a process is sent, and does not earn by a fault of its own.
bool killed_from_outside(int status, bool or_as_exit_code = false);

/// For a run that went wrong: throws std::runtime_error if a limit of the machine is why.
void blame_machine(const std::string& name, const Launch& launch, const Exit& exit);

}  // namespace duckchess
