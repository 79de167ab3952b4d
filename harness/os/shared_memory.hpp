// Memory that another process can read, even after the one that wrote it has crashed.
#pragma once

#include <memory>

#include "files.hpp"

namespace duckchess {

/// Maps this many bytes of the file, which is made full of zeros if need be. With no path, the memory is
/// shared only with children that are forked later.
std::shared_ptr<void> map_shared(const fs::path& path, std::size_t size);

/// `T` must hold no pointer, and be valid when it is all zeros.
template <class T>
std::shared_ptr<T> map_shared(const fs::path& path = {}) {
  return std::static_pointer_cast<T>(map_shared(path, sizeof(T)));
}

}  // namespace duckchess
