// What a submission and its compiler may do: Landlock says which files they may open, and seccomp which
// system calls they may make.
#pragma once

#include "invocation.hpp"

namespace duckchess {

/// The version of Landlock that the kernel has. Throws InputError, with the cause, if it cannot confine.
int landlock_version();

/// Puts the library of own_temporaries.cpp in the folder, and gives the variables that make a program load
/// it.
Words variables_for_own_temporaries(const fs::path& folder);

/// The error, and for a confined run the fixed line on how to do without.
Note with_confinement_advice(const Note& error, const Invocation& invocation);

/// For a supervisor, which has one thread. Nearly all the work is done once, and not for each run.
class Confiner {
 public:
  /// From the first call on, this process too has no privileges and few system calls.
  void prepare(const Invocation& invocation);
  /// Called by the new process, before exec(). Returns false, with errno set, if it failed.
  bool confine_this_process() const;

 private:
  Confinement confinement_;
  std::string writable_;
  Descriptor rules_;
};

}  // namespace duckchess
