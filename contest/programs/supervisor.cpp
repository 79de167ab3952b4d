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

#include "confinement.hpp"
#include "support/system/machine_limits.hpp"
#include "support/system/process.hpp"
#include "support/text/wire.hpp"

namespace duckchess {

static auto fields_of(Exit& all) {  // The output travels in its own file.
  return std::tie(all.ending, all.status, all.cpu_seconds, all.error_bytes, all.errors, all.why_not_started);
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
[[noreturn]] void serve(const Streams& streams, const Descriptor& socket,
                        const ScratchFolder& scratch) noexcept {
  // Another supervisor's socket, held open here, would keep it from noticing that the harness has gone.
  detach_keeping({socket.number(), streams.input.number(), streams.output.number(), scratch.hold().number()});
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGCHLD, SIG_DFL);
  const rlim_t file_bytes = std::min(largest_file, machine_limits().file_bytes);
  const rlimit file_limit{file_bytes, file_bytes};
  setrlimit(RLIMIT_FSIZE, &file_limit);
  for (std::string request; !(request = receive_message(socket)).empty();) {
    if (request != cancel_message)
      send_message(socket, to_wire(run_child(from_wire<Invocation>(request), streams, socket)));
  }
  _exit(0);
}

/// The last program may have left the file in any state.
void refill(const Descriptor& file, std::string_view bytes) {
  fcntl(file.number(), F_SETFL, 0);
  lseek(file.number(), 0, SEEK_SET);
  file.write(bytes);
  if (ftruncate(file.number(), std::ssize(bytes)) != 0) throw_errno("cannot write a file in memory");
  lseek(file.number(), 0, SEEK_SET);
}

}  // namespace

class Supervisors::Supervisor {
 public:
  explicit Supervisor(Supervisors& all) : all_(all), folder_(all.new_folder()) {
    Descriptor far_end;
    std::tie(socket_, far_end) = make_socket_pair();
    process_ = fork();
    if (process_ < 0) throw_cannot_start("a process", errno);
    if (process_ == 0) serve(streams_, far_end, all.scratch_);
  }
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor() {
    shutdown(socket_.number(), SHUT_RDWR);
    wait_for(process_);
  }

  Exit run(Invocation invocation, std::string_view input, const Deadline& deadline) {
    refill(streams_.input, input);
    refill(streams_.output, "");
    if (invocation.needs_private_folder) invocation.folder = empty_folder();
    if (!invocation.input_file.empty()) write_scratch_file(folder_ / invocation.input_file, input);
    Exit exit = ask(invocation, deadline);
    exit.read_input = lseek(streams_.input.number(), 0, SEEK_CUR) > 0;
    // A link could lead to a file that the program cannot read itself.
    std::error_code none;
    const fs::path named = folder_ / invocation.output_file;
    const bool wrote_file =
        !invocation.output_file.empty() && fs::is_regular_file(fs::symlink_status(named, none));
    const std::size_t most = invocation.limits.output_bytes;
    exit.output = wrote_file ? open_to_read(named).read_at(0, most) : streams_.output.read_at(0, most);
    return exit;
  }

 private:
  const fs::path& empty_folder() {
    if (std::error_code unusable; !fs::is_empty(folder_, unusable) || unusable)
      remove_folder(std::exchange(folder_, all_.new_folder()));
    return folder_;
  }

  Exit ask(const Invocation& invocation, const Deadline& deadline) const {
    constexpr int patience_ms = 20;
    const std::string& program = invocation.arguments[0];
    if (!send_message(socket_, to_wire(invocation))) throw_errno(Note(cannot_start, program));
    for (pollfd reply{socket_.number(), POLLIN, 0}; poll(&reply, 1, patience_ms) <= 0;) {
      if (!deadline.passed()) continue;
      send_message(socket_, cancel_message);
      break;
    }
    const std::string reply = receive_message(socket_);
    if (reply.empty())
      throw Error({"the process that was supervising {0} was killed", "监视 {0} 的进程被终止了"}, program);
    auto exit = from_wire<Exit>(reply);
    if (exit.ending == Ending::not_started)
      throw Error(with_confinement_advice(exit.why_not_started, invocation));
    return exit;
  }

  Supervisors& all_;
  fs::path folder_;
  Streams streams_;
  Descriptor socket_;
  pid_t process_ = 0;
};

Supervisors::Supervisors(int jobs) : jobs_(jobs) { start_afresh(); }

void Supervisors::start_afresh() {
  idle_.clear();
  for (int i = 0; i < jobs_; ++i) idle_.emplace_back(*this);
}

Supervisors::~Supervisors() = default;

fs::path Supervisors::new_folder() {
  const fs::path folder = scratch_.path() / std::to_string(++folders_);
  make_folder(folder);
  return folder;
}

Exit Supervisors::run(const Invocation& invocation, std::string_view input, const Deadline& deadline) {
  if (deadline.passed()) return {.ending = Ending::cancelled};
  const auto move_one = [&](std::list<Supervisor>& from, std::list<Supervisor>& to) {
    const std::scoped_lock lock(mutex_);
    if (from.empty()) throw std::logic_error("more runs at once than there are supervisors");
    to.splice(to.begin(), from, from.begin());
  };
  std::list<Supervisor> taken;
  move_one(idle_, taken);
  try {
    Exit exit = taken.front().run(invocation, input, deadline);
    move_one(taken, idle_);
    return exit;
  } catch (...) {
    move_one(taken, idle_);
    throw;
  }
}

}  // namespace duckchess
