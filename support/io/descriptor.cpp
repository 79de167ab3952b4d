#include "descriptor.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>

namespace duckchess {

Note note_of(std::error_code code) {
  constexpr auto usual = std::to_array<Phrase>({{"No such file or directory", "没有这个文件或目录"},
                                                {"Permission denied", "没有权限"},
                                                {"Is a directory", "这是一个目录"},
                                                {"Not a directory", "这不是目录"},
                                                {"No space left on device", "磁盘已满"}});
  const auto* const phrase = std::ranges::find(usual, code.message(), &Phrase::english);
  return phrase != usual.end() ? Note(*phrase) : Note(code.message());
}

void throw_errno(const Note& failed, int error) {
  throw SystemError({error, std::generic_category()}, failed);
}

Descriptor::Descriptor(int number, std::string name) : number_(number), name_(std::move(name)) {
  if (number < 0) throw_errno(name_);
}

Descriptor Descriptor::in_memory() { return {memfd_create("duckchess", MFD_CLOEXEC), "a file in memory"}; }

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  std::swap(name_, other.name_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::size_t Descriptor::size() const {
  struct stat status{};
  if (fstat(number_, &status) != 0) throw_errno(name_);
  return static_cast<std::size_t>(status.st_size);
}

void Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(number_, bytes.data(), bytes.size());
    if (written < 0 && errno == EFBIG)
      throw_errno(Note({"cannot write {0} within this machine's limit (ulimit -f)",
                        "受本机的限制（ulimit -f），无法写入 {0}"},
                       name_));
    if (written < 0 && errno != EINTR) throw_errno(Note(cannot_write, name_));
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

std::size_t Descriptor::read_some(char* buffer, std::size_t most) const {
  while (true) {
    const ssize_t got = read(number_, buffer, most);
    if (got >= 0) return static_cast<std::size_t>(got);
    if (errno != EINTR) throw_errno(Note(cannot_read, name_));
  }
}

std::string Descriptor::read_at(std::size_t offset, std::size_t most) const {
  const std::size_t whole = size();
  std::string bytes(std::min(most, whole - std::min(offset, whole)), '\0');
  const ssize_t got = pread(number_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
  if (got < 0) throw_errno(Note(cannot_read, name_));
  bytes.resize(static_cast<std::size_t>(got));
  return bytes;
}

std::pair<Descriptor, Descriptor> make_pipe() {
  std::array<int, 2> ends{-1, -1};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("cannot make a pipe");
  return {Descriptor(ends[0], "a pipe"), Descriptor(ends[1], "a pipe")};
}

std::pair<Descriptor, Descriptor> make_socket_pair() {
  std::array<int, 2> ends{-1, -1};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw_errno("cannot make a socket");
  return {Descriptor(ends[0], "a socket"), Descriptor(ends[1], "a socket")};
}

void reserve_standard_descriptors() {
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(number, F_GETFD) < 0) open("/dev/null", number == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

}  // namespace duckchess
