// What the owner's build has done: its libraries, and the commands that compiled and linked them.
// cmake/copies.cmake has it all written down.
#pragma once

#include <map>

#include "facts.hpp"
#include "support/system/process.hpp"

namespace duckchess::copies {

/// One of the owner's commands.
struct Invocation {
  fs::path folder;
  Words launcher;  ///< What stands before the compiler, such as ccache.
  Words words;     ///< The compiler, and its arguments.
};

/// The build folder, which may have been copied or moved since those commands were run.
struct BuildFolder {
  fs::path then;
  fs::path now;

  /// The text, with each path into the folder leading to where it is now.
  std::string moved(std::string text) const;
  /// The way from a folder to a file: relative if both are in the build folder, and otherwise absolute.
  fs::path way(const fs::path& from, const fs::path& to) const;
  bool holds(const fs::path& path) const;
};

struct Compiler {
  bool is_clang = false;
  Words launcher{};
};

struct Target {
  enum class Type : std::uint8_t { archive, shared_library, plugin, other };

  Type type = Type::other;
  fs::path file{};
  std::vector<fs::path> objects{};
  std::map<std::string, Compiler> compilers{};  ///< By CMake's name for the language: C or CXX.
  std::string rule_launcher{};                  ///< A line of shell, from RULE_LAUNCH_COMPILE.
  std::vector<std::string> only_in{};           ///< If there are any, no other copy instruments it.
};

struct Compilation {
  Invocation invocation;
  bool by_clang = false;
};

/// Every path that it gives is canonical, and so must be those that it is given.
class Project {
 public:
  /// `work` is our own folder in the build, for one configuration.
  Project(BuildFolder build, const fs::path& work);

  const BuildFolder& build() const { return build_; }
  const std::vector<Target>& targets() const { return targets_; }
  const Target* target_with_file(const fs::path& file) const;
  const Target* target_with_object(const fs::path& object) const;

  /// Nothing unless the project compiled it, from C or C++.
  const std::optional<Compilation>& compilation_of(const fs::path& object);
  /// Nothing unless its link was recorded.
  std::optional<Invocation> link_of(const fs::path& output) const;

 private:
  struct CompileCommand {
    fs::path folder;
    fs::path source;
    std::string line;
  };

  void read_targets(const Facts& facts);
  void read_compile_commands();
  void read_link(const fs::path& record);
  std::optional<Compilation> find_compilation(const fs::path& object) const;
  Words words_of(const std::string& line, const fs::path& folder) const;

  BuildFolder build_;
  Words compilers_;
  std::vector<Target> targets_;
  std::vector<CompileCommand> compile_commands_;
  std::map<fs::path, std::optional<Compilation>> compilations_;
  std::map<fs::path, Invocation> links_;
};

/// The file that a command's -o names, as a canonical path.
fs::path output_of(const Invocation& invocation);

/// Splits a response file as a compiler does: at white space, but for quotes and backslashes.
Words words_in_response_file(std::string_view text);

}  // namespace duckchess::copies
