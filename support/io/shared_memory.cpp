#include "shared_memory.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>

namespace duckchess {
namespace {

constexpr Phrase cannot_share{"cannot share memory with another process", "无法与另一个进程共享内存"};

}  // namespace

SharedMemory::SharedMemory(std::size_t size) : file_(Descriptor::in_memory()), size_(size) {
  if (ftruncate(file_.number(), static_cast<off_t>(size)) != 0)
    throw_errno(Note({"cannot share memory within this machine's limit (ulimit -f)",
                      "受本机的限制（ulimit -f），无法共享内存"}));
  map();
}

SharedMemory::SharedMemory(const std::string& path)
    : file_(open(path.c_str(), O_RDWR | O_CLOEXEC), path), size_(file_.size()) {
  map();
}

SharedMemory::~SharedMemory() { munmap(data_, size_); }

void SharedMemory::map() {
  void* const memory = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, file_.number(), 0);
  if (memory == MAP_FAILED) throw_errno(Note(cannot_share));
  data_ = static_cast<char*>(memory);
}

std::string SharedMemory::path() const {
  return std::filesystem::canonical("/proc/self") / "fd" / std::to_string(file_.number());
}

}  // namespace duckchess
