// One of the owner's link commands, taken apart so that it can be given other inputs and another output.
#pragma once

#include "project.hpp"

namespace duckchess::copies {

struct LinkWord {
  std::string text;
  bool for_linker = false;  ///< Whether it came behind -Wl or -Xlinker.
  fs::path input{};         ///< The object, archive or shared library that it names, if that was found.
};

struct Link {
  Invocation invocation;  ///< As it was.
  fs::path output;
  std::vector<LinkWord> words{};       ///< All but the output and the run paths.
  std::vector<fs::path> run_paths{};   ///< The folders of -rpath, with $ORIGIN spelt out.
  std::string loaded_as{};             ///< The soname, or else the output's own name.
  std::vector<std::string> by_name{};  ///< Each -l that is in no folder of -L, and so is the system's.

  std::vector<fs::path> inputs() const;
};

Link parse_link(const Invocation& invocation);

bool is_shared_library(const fs::path& file);

/// Whether the file, or the -l, is part of the language's runtime or of duckchess, and so is not under test.
bool is_beyond_the_test(const std::string& name);

/// Drops what would write one of the owner's files, and what a sanitized program or a stack cannot bear.
std::vector<LinkWord> fit_for_a_copy(const std::vector<LinkWord>& words);

Words spelt_out(const std::vector<LinkWord>& words);

/// They make the output search these folders before any that the environment names.
Words run_path_flags(const std::vector<fs::path>& folders);

/// They send a program's calls of dlopen() to server/plugins.cpp, which `library` holds.
Words plugin_flags(const fs::path& library);

}  // namespace duckchess::copies
