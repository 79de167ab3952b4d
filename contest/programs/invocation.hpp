// One run of a program, or of the compiler that builds it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <tuple>

#include "support/system/launch.hpp"
#include "support/system/process.hpp"

namespace duckchess {

/// The last of them lets a library be loaded before the sanitizer's own.
inline constexpr const char* sanitizer_options =
    "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:verify_asan_link_order=0";

struct Limits {
  double cpu_seconds = 1;
  /// Time during which none of its threads wants a CPU. A busy machine does not add to it.
  double waiting_seconds = 2;
  std::size_t memory_bytes = std::size_t{512} << 20;  ///< Of all its processes together.
  std::size_t output_bytes = std::size_t{4} << 20;
  std::size_t stack_bytes = 0;  ///< If it is more than the usual stack.
  // No solution comes near these three, even with a thread for each core of a large machine.
  std::size_t threads = 500;   ///< Of all its processes.
  std::size_t files = 10'000;  ///< In its own folder.
  std::size_t file_bytes = std::size_t{256} << 20;
};

/// A confined process may read these paths, and may read and write in its own folder.
struct Confinement {
  Words readable{};
  int landlock_version = 0;

  bool operator==(const Confinement&) const = default;
};

inline auto fields_of(Confinement& all) { return std::tie(all.readable, all.landlock_version); }

struct Invocation {
  Words arguments;  ///< The first is the executable's absolute path.
  Limits limits{};
  Words environment{};  ///< NAME=VALUE, added to this process's own unless it is confined.
  std::optional<Confinement> confinement{};
  /// Where it runs, which is then its TMPDIR too. With none, and no need of a private folder, that is the
  /// current one.
  std::string folder{};
  bool needs_private_folder = false;  ///< Which is empty at the start of each run.
  std::string
      input_file{};  ///< If set, the input is in this file of its folder as well as on standard input.
  std::string output_file{};  ///< If set, and the process writes it, this file is its output.
};

inline auto fields_of(Invocation& all) {
  return std::tie(all.arguments, all.limits, all.environment, all.confinement, all.folder, all.output_file);
}

}  // namespace duckchess
