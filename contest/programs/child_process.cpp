#include "child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "confinement.hpp"
#include "support/system/deadline.hpp"
#include "support/system/error_pipe.hpp"
#include "support/system/machine_limits.hpp"
#include "support/system/process.hpp"
#include "support/system/process_tree.hpp"

namespace duckchess {
namespace {

constexpr double look_seconds = 0.02;

void raise_stack_limit(std::size_t bytes) {
  // Each thread reserves a stack of this size, and a limit on address space must leave room for several.
  constexpr std::size_t threads = 16;
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::max(
      stack.rlim_cur, std::min<rlim_t>({bytes, machine_limits().address_space / threads, stack.rlim_max}));
  setrlimit(RLIMIT_STACK, &stack);
}

Words environment_of(const Invocation& invocation) {
  Words variables = invocation.environment;
  if (!invocation.folder.empty())
    variables.insert(variables.end(), {"TMPDIR=" + invocation.folder, "PWD=" + invocation.folder});
  if (!invocation.confinement) return environment_with(variables);
  variables.push_back("HOME=" + invocation.folder);
  return variables;
}

/// The child shares this process's memory until it calls exec(), which is safe because this process has one
/// thread.
pid_t spawn(const Invocation& invocation, const Streams& streams, const ErrorPipe& errors) {
  static Confiner confiner;  // Like the filter that it loads, it lasts as long as this process.
  if (invocation.confinement) confiner.prepare(invocation);
  Words variables = environment_of(invocation);
  Words words = invocation.arguments;
  const std::vector<char*> environment = pointers_to(variables);
  const std::vector<char*> arguments = pointers_to(words);
  volatile int error = 0;
  const pid_t process = vfork();  // NOLINT(bugprone-unsafe-functions): posix_spawn() cannot confine.
  if (process < 0) throw_cannot_start(words[0], errno);
  if (process == 0) {
    setsid();
    raise_stack_limit(invocation.limits.stack_bytes);
    dup2(streams.input.number(), STDIN_FILENO);
    dup2(streams.output.number(), STDOUT_FILENO);
    dup2(errors.entrance(), STDERR_FILENO);
    const bool in_place = invocation.folder.empty() || chdir(invocation.folder.c_str()) == 0;
    if (in_place && (!invocation.confinement || confiner.confine_this_process()))
      execvpe(arguments[0], arguments.data(), environment.data());
    error = errno;
    _exit(1);
  }
  if (error != 0) throw_cannot_start(words[0], error);
  return process;
}

std::size_t output_size(const Invocation& invocation, const Streams& streams) {
  struct stat named{};
  if (!invocation.output_file.empty())
    lstat((fs::path(invocation.folder) / invocation.output_file).c_str(), &named);
  return std::max(streams.output.size(), static_cast<std::size_t>(named.st_size));
}

/// A new process begins with its parent's peak, which is no use of its own.
std::size_t peak_memory(const rusage& child) {
  rusage own{};
  getrusage(RUSAGE_SELF, &own);
  constexpr long slack_kilobytes = 1024;
  return child.ru_maxrss > own.ru_maxrss + slack_kilobytes ? static_cast<std::size_t>(child.ru_maxrss) << 10
                                                           : 0;
}

Ending limit_broken(const Limits& limits, double cpu, double waiting, std::size_t memory,
                    std::size_t output) {
  if (output > limits.output_bytes) return Ending::output_limit;
  if (memory > limits.memory_bytes) return Ending::memory_limit;
  if (cpu > limits.cpu_seconds) return Ending::cpu_limit;
  return waiting > limits.waiting_seconds ? Ending::waiting_limit : Ending::exited;
}

double seconds(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

Exit watch(pid_t process, const Invocation& invocation, const Streams& streams, ErrorPipe& errors,
           const Descriptor& cancel) {
  // Without pidfd_open (Linux 5.3), short polls notice the exit instead.
  const auto handle = static_cast<int>(syscall(SYS_pidfd_open, process, 0));
  const Descriptor owner = handle >= 0 ? Descriptor(handle, "a process") : Descriptor();
  std::array<pollfd, 3> events{
      {{handle, POLLIN, 0}, {errors.outlet(), POLLIN, 0}, {cancel.number(), POLLIN, 0}}};
  Exit exit;
  double waiting = 0;
  for (Stopwatch tick; exit.ending == Ending::exited;) {
    poll(events.data(), events.size(), handle >= 0 ? static_cast<int>(1000 * look_seconds) : 1);
    if (events[1].revents != 0) errors.read_some();
    if (rusage used{}; wait4(process, &exit.status, WNOHANG, &used) == process) {
      exit.cpu_seconds = seconds(used.ru_utime) + seconds(used.ru_stime);
      exit.ending = limit_broken(invocation.limits, exit.cpu_seconds, 0, peak_memory(used),
                                 output_size(invocation, streams));
      return exit;
    }
    if (events[2].revents != 0) {
      exit.ending = Ending::cancelled;
    } else if (tick.seconds() >= look_seconds) {
      const Usage used = usage_of(descendants());
      // A tick that came very late says that the machine stalled, not that the program did.
      if (!used.runnable) waiting += std::min(tick.seconds(), 3 * look_seconds);
      tick = {};
      exit.cpu_seconds = used.cpu_seconds;
      exit.ending = limit_broken(invocation.limits, used.cpu_seconds, waiting, used.memory_bytes,
                                 output_size(invocation, streams));
    }
  }
  kill(-process, SIGKILL);
  return exit;
}

}  // namespace

Exit run_child(const Invocation& invocation, const Streams& streams, const Descriptor& cancel) {
  try {
    ErrorPipe errors;
    Exit exit = watch(spawn(invocation, streams, errors), invocation, streams, errors, cancel);
    kill_descendants();
    while (errors.read_some()) {
    }
    exit.errors = errors.log().text();
    exit.error_bytes = errors.log().total();
    return exit;
  } catch (const std::exception& error) {
    kill_descendants();
    return {.ending = Ending::not_started, .why_not_started = note_of(error)};
  }
}

}  // namespace duckchess
