// From a source file to a program, as the judge would build it.
#pragma once

#include "program.hpp"
#include "supervisor.hpp"
#include "tools.hpp"

namespace duckchess {

struct Source {
  const SourceLanguage* language;
  Tool tool;
  fs::path original;
  fs::path path;     ///< The original, or a copy. Its modules are beside it.
  fs::path folder;   ///< For what is built.
  Invocation start;  ///< What every run of the tool, or of the program, begins from.
};

/// Gives the program its builds. They refer to the supervisors. Throws InputError with the compiler's words.
void compile(const Source& source, Program& program, Supervisors& supervisors);

}  // namespace duckchess
