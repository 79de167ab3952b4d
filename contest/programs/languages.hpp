// The languages that a solution may be written in, as one table.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "run/os/process.hpp"

namespace duckchess {

/// In a command, {source}, {output}, {folder}, {class} and {memory} stand for the file to build, the program
/// to make, the folder to work in, Java's main class, and the limit in MB.
struct SourceLanguage {
  enum class Family : std::uint8_t { c, compiled, java, python };

  std::string name;
  Family family;
  Words extensions;
  Words tools;          ///< Compilers or interpreters, in order of preference.
  std::string package;  ///< The Debian package that has the first.
  /// The words that follow the tool. The first are the judge's, and the others are tried if those fail.
  std::vector<Words> dialects{};
  Words build{};  ///< The rest of the command.
  Words run{"{output}"};
  std::string copy_as{};  ///< If set, the tool is fussy about names, and is given a copy under this one.
};

std::span<const SourceLanguage> languages();

/// By the file's name, in any letter case. Null if it has none.
const SourceLanguage* language_of(const fs::path& path);

}  // namespace duckchess
