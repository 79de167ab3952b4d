#include "coprocess.hpp"

#include <poll.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "process.hpp"
#include "process_tree.hpp"

namespace duckchess {
namespace {

constexpr double tick_seconds = 0.02;

/// The time that a process has spent computing or asleep. Waiting for a CPU on a busy machine is no part of
/// it.
class OwnTime {
 public:
  double seconds(pid_t process) {
    const double tick = tick_.seconds();
    if (tick < tick_seconds) return counted_;
    const Usage usage = usage_of(process_tree(process));
    const double computed = has_looked_ ? usage.cpu_seconds - cpu_seconds_ : 0;
    // A tick that came very late says that the machine stalled, not that the process did.
    counted_ += usage.runnable ? std::clamp(computed, 0.0, 2 * tick) : std::min(tick, 3 * tick_seconds);
    has_looked_ = true;
    cpu_seconds_ = usage.cpu_seconds;
    tick_ = {};
    return counted_;
  }

 private:
  Stopwatch tick_;
  bool has_looked_ = false;
  double cpu_seconds_ = 0;
  double counted_ = 0;
};

// These run between vfork() and exec(), so they only make system calls.

constexpr int first_spare_descriptor = 10;

void give_own_descriptors(int input, int output) {
  const int requests = fcntl(input, F_DUPFD_CLOEXEC, first_spare_descriptor);
  const int replies = fcntl(output, F_DUPFD_CLOEXEC, first_spare_descriptor);
  dup2(requests, request_descriptor);
  dup2(replies, reply_descriptor);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

/// Has the kernel kill this process's whole group once the other end of the pipe is closed.
/// PR_SET_PDEATHSIG would miss what a wrapper script starts.
void hang_group_on(int lifeline) {
  const int inherited = fcntl(lifeline, F_DUPFD, first_spare_descriptor);
  fcntl(inherited, F_SETOWN, -getpid());
  fcntl(inherited, F_SETSIG, SIGKILL);
  fcntl(inherited, F_SETFL, O_ASYNC);
}

}  // namespace

void become_engine(std::vector<std::string> words, const Descriptor& input, const Descriptor& output) {
  give_own_descriptors(input.number(), output.number());
  execv(words[0].c_str(), pointers_to(words).data());
  throw_cannot_start(words[0], errno);
}

Coprocess::Coprocess(const Launch& launch) {
  constexpr int not_started = 127;
  std::vector<std::string> words = launch.arguments;
  std::vector<std::string> variables = environment_with(launch.environment);
  if (!launch.own_name.empty()) words[0] = launch.own_name;
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> environment = pointers_to(variables);
  std::signal(SIGPIPE, [](int) {});
  auto [its_input, our_input] = make_pipe();
  auto [our_output, its_output] = make_pipe();
  auto [its_lifeline, our_lifeline] = make_pipe();

  // fork() would cost a third of a short run, and posix_spawn() cannot tie the group to the lifeline.
  process_ = vfork();  // NOLINT(bugprone-unsafe-functions)
  if (process_ < 0) throw_cannot_start(launch.arguments[0], errno);
  if (process_ == 0) {
    setpgid(0, 0);
    hang_group_on(its_lifeline.number());
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    if (launch.has_fixed_addresses) personality(ADDR_NO_RANDOMIZE);
    dup2(its_input.number(), STDIN_FILENO);
    dup2(its_output.number(), STDOUT_FILENO);
    dup2(errors_.entrance(), STDERR_FILENO);
    if (launch.has_own_descriptors) give_own_descriptors(STDIN_FILENO, STDOUT_FILENO);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGSEGV, SIGABRT, SIGBUS, SIGILL, SIGFPE})
      std::signal(signal, SIG_DFL);
    if (launch.folder.empty() || chdir(launch.folder.c_str()) == 0)
      execve(launch.arguments[0].c_str(), arguments.data(), environment.data());
    _exit(not_started);
  }
  input_ = std::move(our_input);
  output_ = std::move(our_output);
  lifeline_ = std::move(our_lifeline);
  for (const Descriptor* end : {&input_, &output_}) fcntl(end->number(), F_SETFL, O_NONBLOCK);
}

Coprocess::~Coprocess() {
  kill_all();
  wait_for(process_);
}

/// A wrapper such as `timeout` puts its child in another group.
void Coprocess::kill_all() const {
  for (const pid_t process : process_tree(process_)) kill(process, SIGKILL);
  kill(-process_, SIGKILL);
}

bool Coprocess::uses_more_memory_than(std::size_t bytes) {
  if (since_memory_was_read_.seconds() < tick_seconds) return false;
  since_memory_was_read_ = {};
  return usage_of(process_tree(process_)).memory_bytes > bytes;
}

/// It is not reaped until the end, so that its number cannot go to another group.
bool Coprocess::has_ended() {
  siginfo_t info{};
  if (waitid(P_PID, static_cast<id_t>(process_), &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0)
    status_ = info.si_code == CLD_EXITED ? info.si_status << 8 : info.si_status;
  return status_.has_value();
}

Exit Coprocess::ending(Ending how) {
  kill_all();
  while (errors_.read_some()) {
  }
  return {.ending = how, .status = status_.value_or(0), .errors = errors_.log().text()};
}

void Coprocess::abort_for_stack() {
  constexpr double seconds = 3;
  kill(process_, SIGABRT);
  for (const Stopwatch watch; !has_ended() && watch.seconds() < seconds;) {
    if (!errors_.read_some()) poll(nullptr, 0, 1);
  }
}

std::optional<Exit> Coprocess::exchange(std::string_view input, const Listener& listener,
                                        const Deadline& deadline) {
  std::array<char, 1 << 16> buffer;
  bool closed = false;
  bool is_late = false;
  for (OwnTime silence;;) {
    // Only a reply that comes after the deadline shows that it was not crashing, or hanging, just then.
    const bool was_late = is_late;
    const ssize_t sent = input.empty() ? 0 : write(input_.number(), input.data(), input.size());
    if (sent < 0 && errno == EPIPE) input = {};
    if (sent > 0) input.remove_prefix(static_cast<std::size_t>(sent));
    std::array<pollfd, 3> events{{{closed ? -1 : output_.number(), POLLIN, 0},
                                  {errors_.outlet(), POLLIN, 0},
                                  {input.empty() ? -1 : input_.number(), POLLOUT, 0}}};
    const timespec tick{0, closed ? 100'000 : static_cast<long>(1e9 * tick_seconds)};
    ppoll(events.data(), events.size(), &tick, nullptr);
    if (events[1].revents != 0) errors_.read_some();
    const bool ended =
        events[0].revents == 0 && has_ended();  // Before the last read, so that nothing is lost.
    const ssize_t got = read(output_.number(), buffer.data(), buffer.size());
    closed = got == 0;
    const Heard heard = listener.hear({buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(got, 0))});
    if (heard != Heard::nothing) silence = {};
    if (uses_more_memory_than(listener.memory_bytes)) return ending(Ending::memory_limit);
    if (heard == Heard::enough) return std::nullopt;
    if (ended && got <= 0) return ending(Ending::exited);
    is_late = deadline.passed();
    if (deadline.cancelled() || (heard == Heard::something && was_late)) return ending(Ending::cancelled);
    const double patience = listener.patience();
    if (heard == Heard::something || silence.seconds(process_) <= patience) continue;
    if (listener.wants_stack) abort_for_stack();
    Exit exit = ending(Ending::waiting_limit);
    exit.waited_seconds = patience;
    exit.closed_output = closed;
    return exit;
  }
}

Exit Coprocess::finish(double seconds, const Deadline& deadline) {
  std::string output;
  const auto keep = [&](std::string_view more) { return output += more, Heard::nothing; };
  Exit exit = exchange({}, {keep, [&] { return seconds; }}, deadline).value();
  exit.output = std::move(output);
  return exit;
}

}  // namespace duckchess
