// One run of one process, and how it ended.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "support/text/note.hpp"

namespace duckchess {

/// A variable for whatever may print a stack. llvm-symbolizer would wait for those servers, and a crash look
/// like a hang.
inline constexpr const char* no_symbol_servers = "DEBUGINFOD_URLS=";

struct Launch {
  std::vector<std::string> arguments;      ///< The first is the executable's absolute path.
  std::vector<std::string> environment{};  ///< NAME=VALUE, added to this process's own.
  bool inherits_environment = true;        ///< Or else it has only those.
  std::string own_name{};  ///< If set, what the process is told in place of its first argument.
  std::string folder{};    ///< If set, where it runs.
  /// Whether it is an engine that speaks on descriptors of its own, and not on standard input and output.
  bool has_own_descriptors = false;
  /// Whether it asks the kernel not to choose addresses at random. A container may refuse.
  bool has_fixed_addresses = false;
};

enum class Ending : std::uint8_t {
  exited,
  cpu_limit,
  waiting_limit,
  memory_limit,
  output_limit,
  process_limit,
  disk_limit,
  cancelled,
  not_started
};

struct Exit {
  Ending ending = Ending::exited;
  int status = 0;  ///< As from wait().
  double cpu_seconds = 0;
  std::size_t error_bytes = 0;
  std::string errors{};  ///< Standard error as ErrorLog keeps it.
  bool read_input = false;
  std::string output{};
  Note why_not_started{};
  double waited_seconds = 0;  ///< How long a coprocess was allowed to be silent.
  bool closed_output = false;

  bool succeeded() const { return ending == Ending::exited && status == 0; }
};

}  // namespace duckchess
