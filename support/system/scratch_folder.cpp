#include "scratch_folder.hpp"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "process.hpp"

namespace duckchess {
namespace {

/// The folder is made here, so that there is no moment at which it exists and nothing would remove it.
// NOLINTNEXTLINE(bugprone-exception-escape): an exception must not unwind into the copy of the parent's
// stack.
[[noreturn]] void make_and_remove(std::string folder, const Descriptor& socket) noexcept {
  detach_keeping({socket.number()});
  if (mkdtemp(folder.data()) == nullptr) _exit(errno);
  send(socket.number(), folder.data(), folder.size(), MSG_NOSIGNAL);
  for (char byte = 0; read(socket.number(), &byte, 1) < 0 && errno == EINTR;) {
  }
  remove_folder(folder);
  _exit(0);
}

}  // namespace

ScratchFolder::ScratchFolder() {
  const fs::path place = temporary_folder();
  std::string folder = place / "duckchess-XXXXXX";
  Descriptor far_end;
  std::tie(hold_, far_end) = make_socket_pair();
  remover_ = fork();
  if (remover_ < 0) throw_cannot_start("a process", errno);
  if (remover_ == 0) make_and_remove(folder, far_end);
  far_end = {};
  if (hold_.read_some(folder.data(), folder.size()) == 0) {
    const int status = wait_for(remover_);
    throw_errno(Note({"cannot make a temporary folder in {0} (set TMPDIR to another)",
                      "无法在 {0} 里创建临时目录（请把 TMPDIR 设为别的目录）"},
                     place),
                WIFEXITED(status) ? WEXITSTATUS(status) : EINTR);
  }
  path_ = folder;
}

ScratchFolder::~ScratchFolder() {
  shutdown(hold_.number(), SHUT_RDWR);
  wait_for(remover_);
}

}  // namespace duckchess
