#pragma once

#include <sys/types.h>

#include "files.hpp"

namespace duckchess {

/// A new folder in TMPDIR. A process of its own removes it, so it goes even if this process is killed
/// outright.
class ScratchFolder {
 public:
  /// Construct it while this process has one thread.
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const fs::path& path() const { return path_; }
  /// If this process is killed, the folder stays until every copy of this descriptor is closed.
  const Descriptor& hold() const { return hold_; }

 private:
  fs::path path_;
  Descriptor hold_;
  pid_t remover_ = 0;
};

}  // namespace duckchess
