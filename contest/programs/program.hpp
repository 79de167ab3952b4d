// From what the user names to something that can be run.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compare/failure/failure.hpp"
#include "contest/programs/supervisor.hpp"
#include "languages.hpp"

namespace duckchess {

struct ProgramOptions {
  std::string compiler{};              ///< Instead of the usual ones for C and C++.
  std::optional<std::string> flags{};  ///< Instead of their -O2.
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
  Invocation launch;
};

struct Program {
  std::string name;
  std::vector<Build> builds{};
  std::optional<fs::path> source{};
  bool compiled = false;
  Words compiler{};  ///< For C or C++: the command that built it, with {output} in it.
  ProgramOptions options{};
  std::vector<Note> notes{};
  fs::path folder{};  ///< Where it was built.
};

/// Compiles a source file into the supervisor's folder, or takes an executable as it is.
/// Throws std::runtime_error with the compiler's messages.
Program program_from_file(const fs::path& path, const ProgramOptions& options, Supervisors& workshop);

/// A command whose relative paths go on working in a private folder. A lone source file is compiled.
Program program_from_command(const std::string& name, std::span<const std::string> words,
                             const ProgramOptions& options, Supervisors& workshop);

struct DebugBuild {
  Invocation launch;
  std::string warnings;  ///< The compiler's.
};

/// Builds C or C++ source again with the sanitizers, to find where it crashes. Nothing if that cannot be
/// done.
std::optional<DebugBuild> build_for_debugging(const Program& program, Supervisors& workshop);

}  // namespace duckchess
