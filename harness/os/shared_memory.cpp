#include "shared_memory.hpp"

#include <fcntl.h>
#include <sys/mman.h>

namespace duckchess {

std::shared_ptr<void> map_shared(const fs::path& path, std::size_t size) {
  Descriptor file;
  if (!path.empty()) {
    // Written out, not merely sized: on a full disk, a hole in a mapped file would be a SIGBUS later.
    if (!fs::exists(path)) write_scratch_file(path, std::string(size, '\0'));
    file = Descriptor(open(path.c_str(), O_RDWR | O_CLOEXEC), path.string());
  }
  void* const memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                            MAP_SHARED | (path.empty() ? MAP_ANONYMOUS : 0), file.number(), 0);
  if (memory == MAP_FAILED) throw_errno("cannot share memory with another process");
  return {memory, [size](void* mapped) { munmap(mapped, size); }};
}

}  // namespace duckchess
