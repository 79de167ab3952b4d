// The kinds of copy, and the flags that make each.
#pragma once

#include "support/system/process.hpp"

namespace duckchess::copies {

struct Toolchain {
  bool is_clang = false;
  bool has_sanitizers = false;
  bool has_thread_sanitizer = false;
  bool has_libfuzzer = false;
};

/// Its flags come after the owner's, and so win.
struct CopyKind {
  std::string name;
  Words flags{};          ///< For compiling, and for linking a program.
  Words clang_flags{};    ///< The same, but only clang knows them.
  Words gcc_flags{};      ///< Only g++ knows these.
  Words library_flags{};  ///< For linking a shared library, which leaves the sanitizers' runtime to the
                          ///< program.

  Words flags_for(bool is_clang) const;
};

/// Throws InputError if there is none of that name.
CopyKind kind_named(const std::string& name, const Toolchain& toolchain);

inline void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

}  // namespace duckchess::copies
