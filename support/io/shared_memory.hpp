#pragma once

#include "descriptor.hpp"

namespace duckchess {

/// Memory that another process can read, even after the one that wrote it has crashed. It begins as zeros,
/// and only what is touched takes room.
class SharedMemory {
 public:
  explicit SharedMemory(std::size_t size);
  /// Opens the path() of another process's.
  explicit SharedMemory(const std::string& path);
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory();

  char* data() const { return data_; }
  std::size_t size() const { return size_; }
  std::string path() const;

 private:
  void map();

  Descriptor file_;
  std::size_t size_;
  char* data_ = nullptr;
};

}  // namespace duckchess
