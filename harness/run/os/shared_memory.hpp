#pragma once

#include "files.hpp"

namespace duckchess {

/// Memory that another process can read, even after the one that wrote it has crashed. It begins as zeros,
/// and only what is touched takes room.
class SharedMemory {
 public:
  /// Children that are forked later share it. With `has_path`, so does any process that opens path().
  SharedMemory(std::size_t size, bool has_path);
  explicit SharedMemory(const fs::path& path);
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory();

  char* data() const { return data_; }
  std::size_t size() const { return size_; }
  fs::path path() const;

 private:
  void map(int flags);

  Descriptor file_;
  std::size_t size_;
  char* data_ = nullptr;
};

}  // namespace duckchess
