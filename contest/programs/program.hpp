// A contest solution, ready to be run.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compare/failure/failure.hpp"
#include "invocation.hpp"

namespace duckchess {

struct ProgramOptions {
  std::string compiler{};              ///< Instead of the usual ones for C and C++.
  std::optional<std::string> flags{};  ///< Instead of their -O2.
  bool unoptimised = false;            ///< Also test a build with -O0.
  bool sanitized = false;              ///< Also test one with AddressSanitizer and UBSan.
  std::optional<double> cpu_seconds{};
  std::size_t memory_megabytes = 512;
  std::string input_file{};
  std::string output_file{};
  bool trusted = false;              ///< Whether submissions run unconfined.
  std::vector<fs::path> withheld{};  ///< What they must not read, even if it lies among the system's folders.

  /// A program that does is given an empty folder for each run.
  bool names_files() const { return !input_file.empty() || !output_file.empty(); }
};

struct Build {
  Invocation invocation;
  std::string warnings{};  ///< The compiler's.
};

struct Program {
  enum class Kind : std::uint8_t {
    command,     ///< The user's own.
    executable,  ///< A submission that is run as it is: a binary or a script.
    source,      ///< A submission in a known language.
  };

  std::string name;
  Kind kind;
  Words naming;  ///< What follows "--" to name it again.
  ProgramOptions options;
  Build usual{};
  /// For C and C++: makes another build. It throws InputError with the compiler's words.
  std::function<Build(Variant)> rebuild{};
  std::vector<Note> notes{};
};

/// Sets the judge's limits, or the user's. Throws InputError if the machine's own are tighter.
void set_limits(Invocation& invocation, const Program& program, Variant variant,
                std::size_t reserved_megabytes = 256);

}  // namespace duckchess
