// One run of one process, and how it ended.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "protocol/note.hpp"

namespace duckchess {

struct Limits {
  double cpu_seconds = 1;
  /// Time during which none of its threads wants a CPU. A busy machine does not add to it.
  double waiting_seconds = 2;
  std::size_t memory_bytes = std::size_t{512} << 20;
  std::size_t output_bytes = std::size_t{4} << 20;

  static Limits none() { return {1e9, 1e9, SIZE_MAX, std::size_t{64} << 20}; }
};

/// A variable for whatever may print a stack. llvm-symbolizer would wait for those servers, and a crash look
/// like a hang.
inline constexpr const char* no_symbol_servers = "DEBUGINFOD_URLS=";

struct Launch {
  std::vector<std::string> arguments;  ///< The first is the executable's absolute path.
  Limits limits{};
  std::vector<std::string> environment{};  ///< NAME=VALUE, added to this process's own.
  std::vector<std::string> links{};   ///< Absolute paths that appear in the working folder by their names.
  std::vector<std::string> copies{};  ///< The same for files that it might write to, which are copied.
  std::string input_file{};           ///< If set, the input is in this file as well as on standard input.
  std::string output_file{};          ///< If set, and the process writes it, this file is its output.
  std::string own_name{};             ///< If set, what the process is told in place of its first argument.
  std::string folder{};               ///< If set, where it runs.
};

enum class Ending : std::uint8_t {
  exited,
  cpu_limit,
  waiting_limit,
  memory_limit,
  output_limit,
  cancelled,
  not_started
};

struct Exit {
  Ending ending = Ending::exited;
  int status = 0;  ///< As from wait().
  double cpu_seconds = 0;
  std::size_t error_bytes = 0;
  std::string errors{};     ///< Standard error as ErrorLog keeps it.
  std::string left_file{};  ///< The name of one file that it made in its working folder.
  bool read_input = false;
  std::string output{};
  Note why_not_started{};

  bool succeeded() const { return ending == Ending::exited && status == 0; }
};

}  // namespace duckchess
