// The languages that a solution may be written in, and how Luogu builds each, as one table.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "support/system/process.hpp"

namespace duckchess {

/// In a command, {source} stands for the file to build, {beside} for the folder of its modules, {folder} for
/// the one to work in, {output} for the program to make, {class} for Java's main class, and {memory} for the
/// limit in MB.
struct SourceLanguage {
  enum class Family : std::uint8_t { c, compiled, java, python };

  std::string name;
  Family family;
  Words extensions;
  Words modules;        ///< The extensions of the files beside a source that it may use.
  std::string tool;     ///< The compiler or interpreter.
  std::string package;  ///< The Debian package that has it.
  Words question;       ///< Makes the tool say where it is installed.
  const char* home;     ///< A pattern whose first group is such a folder, in a line of the answer.
  std::vector<Words> standards{{}};  ///< Those that the judge offers, its default first.
  Words build{};                     ///< The rest of the command.
  Words run{"{output}"};
  std::string copy_as{};  ///< If set, the tool is fussy about names, and is given a copy under this one.
  /// If set, the tool compiles its library as that is needed, into a cache below HOME. This program needs the
  /// parts that most solutions do.
  std::string fills_its_cache{};
  std::size_t reserved_megabytes = 256;  ///< The address space that a program takes beyond its memory.
};

std::span<const SourceLanguage> languages();

/// The extension in lower case, looking past the ".txt" that Notepad and some upload forms add to a name.
std::string extension_of_source(const fs::path& path);

/// By the file's name. Null if it has none.
const SourceLanguage* language_of(const fs::path& path);

/// Whether the name is that of a source file or a header.
bool is_source(const fs::path& path);

}  // namespace duckchess
