// From what the user names to something that can be run.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "failure/failure.hpp"
#include "os/supervisor.hpp"

namespace duckchess {

struct ProgramOptions {
  std::string compiler{};              ///< Instead of the usual ones.
  std::optional<std::string> flags{};  ///< Instead of -O2 -DONLINE_JUDGE.
  bool unoptimised = false;            ///< Also build with -O0.
  bool sanitized = false;              ///< Also build with AddressSanitizer and UBSan.
  std::optional<double> cpu_seconds{};
  std::size_t memory_megabytes = 512;
  std::string input_file{};
  std::string output_file{};
};

/// One way to run a program.
struct Build {
  Variant variant;
  Launch launch;
};

struct Program {
  std::string name;
  std::vector<Build> builds{};
  std::optional<fs::path> source{};
  std::vector<std::string> compiler{};  ///< The command that built it, if it was built here.
  ProgramOptions options{};
  std::vector<Note> notes{};
};

/// Whether program_from_file() takes a file of this name for source.
bool is_known_source(const fs::path& path);

/// Compiles a source file into the supervisor's folder, or takes an executable as it is.
/// Throws std::runtime_error with the compiler's messages.
Program program_from_file(const fs::path& path, const ProgramOptions& options, Supervisor& workshop);

/// A command whose relative paths go on working in a private folder. A lone source file is compiled.
Program program_from_command(const std::string& name, std::span<const std::string> words,
                             const ProgramOptions& options, Supervisor& workshop);

struct DebugBuild {
  Launch launch;
  std::string warnings;  ///< The compiler's.
};

/// Builds C or C++ source again with the sanitizers, to find where it crashes. Nothing if that cannot be
/// done.
std::optional<DebugBuild> build_for_debugging(const Program& program, Supervisor& workshop);

/// For a program that printed nothing: the flags that give it the named files it seems to want, if any.
std::vector<std::string> named_files_flags(const Program& program, const std::string& left_file);

}  // namespace duckchess
