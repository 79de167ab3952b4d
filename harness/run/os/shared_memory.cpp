#include "shared_memory.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace duckchess {
namespace {

constexpr Phrase cannot_share{"cannot share memory with another process", "无法与另一个进程共享内存"};

}  // namespace

SharedMemory::SharedMemory(std::size_t size, bool has_path) : size_(size) {
  if (has_path) file_ = Descriptor::in_memory();
  if (has_path && ftruncate(file_.number(), static_cast<off_t>(size)) != 0)
    throw_errno(Note({"cannot share memory within this machine's limit (ulimit -f)",
                      "受本机的限制（ulimit -f），无法共享内存"}));
  map(has_path ? 0 : MAP_ANONYMOUS);
}

SharedMemory::SharedMemory(const fs::path& path)
    : file_(open(path.c_str(), O_RDWR | O_CLOEXEC), path.string()), size_(file_.size()) {
  map(0);
}

SharedMemory::~SharedMemory() { munmap(data_, size_); }

void SharedMemory::map(int flags) {
  void* const memory = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED | flags, file_.number(), 0);
  if (memory == MAP_FAILED) throw_errno(Note(cannot_share));
  data_ = static_cast<char*>(memory);
}

fs::path SharedMemory::path() const {
  return fs::canonical("/proc/self") / "fd" / std::to_string(file_.number());
}

}  // namespace duckchess
