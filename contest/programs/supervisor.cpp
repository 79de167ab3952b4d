#include "supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "protocol/wire.hpp"
#include "run/os/error_log.hpp"
#include "run/os/machine_limits.hpp"
#include "run/os/process.hpp"

namespace duckchess {

static auto fields_of(Launch& all) {
  return std::tie(all.arguments, all.limits, all.environment, all.links, all.copies, all.input_file,
                  all.output_file);
}

static auto fields_of(Exit& all) {  // The output travels in its own file.
  return std::tie(all.ending, all.status, all.cpu_seconds, all.error_bytes, all.errors, all.left_file,
                  all.read_input, all.why_not_started);
}

namespace {

constexpr std::string_view cancel_message = "!";

bool send_message(const Descriptor& socket, std::string_view message) {
  while (send(socket.number(), message.data(), message.size(), MSG_NOSIGNAL) < 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

/// Empty once the other end has gone.
std::string receive_message(const Descriptor& socket) {
  std::array<char, 1 << 18> buffer;
  while (true) {
    const ssize_t got = recv(socket.number(), buffer.data(), buffer.size(), 0);
    if (got >= 0 || errno != EINTR)
      return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(got, 0))};
  }
}

// An exception must end the process here, and not unwind into its copy of the harness's stack.
// NOLINTNEXTLINE(bugprone-exception-escape)
[[noreturn]] void serve(SharedFiles& shared, const fs::path& place, const Descriptor& socket) noexcept {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGCHLD, SIG_DFL);
  detach_keeping({socket.number(), shared.input.number(), shared.output.number()});
  const rlimit no_core{0, 0};
  const rlim_t file_bytes = std::min(largest_file, machine_limits().file_bytes);
  const rlimit file_limit{file_bytes, file_bytes};
  setrlimit(RLIMIT_CORE, &no_core);
  setrlimit(RLIMIT_FSIZE, &file_limit);

  // Made here, so that there is no moment at which it exists and nothing would remove it.
  std::string folder = (place / "duckchess-XXXXXX").string();
  if (mkdtemp(folder.data()) == nullptr) _exit(errno);
  shared.folder = folder;
  send_message(socket, folder);

  for (std::string request; !(request = receive_message(socket)).empty();) {
    if (request != cancel_message)
      send_message(socket, to_wire(run_child(from_wire<Launch>(request), shared, socket)));
  }
  remove_folder(shared.folder);
  _exit(0);
}

}  // namespace

Supervisor::Supervisor() : shared_{{}, Descriptor::in_memory(), Descriptor::in_memory()} {
  Descriptor far_end;
  std::tie(socket_, far_end) = make_socket_pair();

  const fs::path place = temporary_folder();
  process_ = fork();
  if (process_ < 0) throw_cannot_start("a process", errno);
  if (process_ == 0) serve(shared_, place, far_end);
  far_end = {};
  shared_.folder = receive_message(socket_);
  if (!shared_.folder.empty()) return;
  int status = 0;
  waitpid(process_, &status, 0);
  throw_errno(Note({"cannot make a temporary folder in {0} (set TMPDIR to another)",
                    "无法在 {0} 里创建临时目录（请把 TMPDIR 设为别的目录）"},
                   place),
              WIFEXITED(status) ? WEXITSTATUS(status) : EINTR);
}

Supervisor::~Supervisor() {
  shutdown(socket_.number(), SHUT_RDWR);
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
  }
  remove_folder(shared_.folder);  // In case a program killed the process that would have.
}

Exit Supervisor::run(const Launch& launch, std::string_view input, const Deadline& deadline) {
  if (deadline.passed()) return {.ending = Ending::cancelled};
  lseek(shared_.input.number(), 0, SEEK_SET);
  shared_.input.write(input);
  if (ftruncate(shared_.input.number(), static_cast<off_t>(input.size())) != 0)
    throw_errno("cannot write the input");
  if (!send_message(socket_, to_wire(launch))) throw_errno(Note(cannot_start, launch.arguments[0]));

  constexpr int patience_ms = 20;
  for (pollfd reply{socket_.number(), POLLIN, 0}; poll(&reply, 1, patience_ms) <= 0;) {
    if (!deadline.passed()) continue;
    send_message(socket_, cancel_message);
    break;
  }
  const std::string reply = receive_message(socket_);
  if (reply.empty())
    throw Error({"the process that was supervising {0} was killed", "监视 {0} 的进程被终止了"},
                launch.arguments[0]);
  auto exit = from_wire<Exit>(reply);
  if (exit.ending == Ending::not_started) throw Error(exit.why_not_started);
  exit.output = shared_.output.read_at(0, launch.limits.output_bytes);
  return exit;
}

}  // namespace duckchess
