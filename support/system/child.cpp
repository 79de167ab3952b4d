#include "child.hpp"

#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "process.hpp"

namespace duckchess {
namespace {

constexpr double tick_seconds = 0.02;  // Between measurements. Each reads several files of /proc.

/// fork() would cost a third of a short run, and posix_spawn() can neither confine nor prepare.
pid_t spawn(const Launch& launch, const Child::Setup& setup, int errors) {
  Words words = launch.arguments;
  if (!launch.own_name.empty()) words[0] = launch.own_name;
  Words variables = launch.inherits_environment ? environment_with(launch.environment) : launch.environment;
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> environment = pointers_to(variables);

  volatile int error = 0;
  const pid_t process = vfork();  // NOLINT(bugprone-unsafe-functions)
  if (process < 0) throw_cannot_start(launch.arguments[0], errno);
  if (process == 0) {
    setsid();
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    if (launch.has_fixed_addresses) personality(ADDR_NO_RANDOMIZE);
    dup2(setup.input, STDIN_FILENO);
    dup2(setup.output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGSEGV, SIGABRT, SIGBUS, SIGILL, SIGFPE})
      std::signal(signal, SIG_DFL);
    const bool is_in_place = launch.folder.empty() || chdir(launch.folder.c_str()) == 0;
    if (is_in_place && setup.prepare())
      execvpe(launch.arguments[0].c_str(), arguments.data(), environment.data());
    error = errno;
    _exit(1);
  }
  if (error == 0) return process;
  wait_for(process);
  throw_cannot_start(launch.arguments[0], error);
}

/// A new process begins with its parent's peak, which is no use of its own.
std::size_t peak_memory(const rusage& child) {
  constexpr long slack_kilobytes = 1024;
  rusage own{};
  getrusage(RUSAGE_SELF, &own);
  if (child.ru_maxrss <= own.ru_maxrss + slack_kilobytes) return 0;
  return static_cast<std::size_t>(child.ru_maxrss) << 10;
}

double seconds_in(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

Child::Child(const Launch& launch, const Setup& setup)
    : is_only_child_(setup.is_only_child), process_(spawn(launch, setup, errors_.entrance())) {
  const auto handle = static_cast<int>(syscall(SYS_pidfd_open, process_, 0));
  if (handle >= 0) end_ = Descriptor(handle, "a process");
}

Child::~Child() { kill_all(); }

bool Child::wait(std::span<pollfd, 2> others) {
  const bool is_told_of_its_end = end_.number() >= 0;
  std::array<pollfd, 4> events{
      {others[0], others[1], {errors_.outlet(), POLLIN, 0}, {end_.number(), POLLIN, 0}}};
  poll(events.data(), events.size(), is_told_of_its_end ? static_cast<int>(1000 * tick_seconds) : 1);
  std::copy_n(events.begin(), others.size(), others.begin());
  if (events[2].revents != 0) errors_.read_some();
  if (events[3].revents != 0 || !is_told_of_its_end) look_for_its_end();
  if (has_ended() || since_measured_.seconds() < tick_seconds) return false;
  measure();
  return true;
}

/// It is not reaped yet, so that its number cannot go to another group.
void Child::look_for_its_end() {
  siginfo_t info{};
  rusage usage{};
  if (syscall(SYS_waitid, P_PID, process_, &info, WEXITED | WNOHANG | WNOWAIT, &usage) != 0 ||
      info.si_pid == 0)
    return;
  status_ = info.si_code == CLD_EXITED ? W_EXITCODE(info.si_status, 0) : W_EXITCODE(0, info.si_status);
  used_.cpu_seconds = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
  used_.memory_bytes = peak_memory(usage);
  latest_ = {};
}

void Child::measure() {
  const double tick = std::exchange(since_measured_, {}).seconds();
  latest_ = usage_of(is_only_child_ ? descendants() : process_tree(process_));
  // A tick that came very late says that the machine stalled, not that the process did.
  const double waited = latest_.runnable ? 0 : std::min(tick, 3 * tick_seconds);
  const double computed =
      latest_.runnable ? std::clamp(latest_.cpu_seconds - used_.cpu_seconds, 0.0, 2 * tick) : 0;
  used_.cpu_seconds = latest_.cpu_seconds;
  used_.waiting_seconds += waited;
  used_.own_seconds += waited + computed;
  used_.memory_bytes = latest_.memory_bytes;
}

void Child::abort_for_stack() {
  constexpr double seconds_to_print = 1;
  kill(process_, SIGABRT);
  std::array<pollfd, 2> nothing{{{-1, 0, 0}, {-1, 0, 0}}};
  for (const Stopwatch watch; !has_ended() && watch.seconds() < seconds_to_print;) wait(nothing);
}

void Child::kill_all() {
  if (std::exchange(is_gone_, true)) return;
  if (is_only_child_) {
    if (!has_ended()) kill(-process_, SIGKILL);
    kill_descendants();
    return;
  }
  // A wrapper such as `timeout` puts its child in another group.
  for (const pid_t process : process_tree(process_)) kill(process, SIGKILL);
  kill(-process_, SIGKILL);
  wait_for(process_);
}

Exit Child::stop(Ending how) {
  kill_all();
  while (errors_.read_some()) {
  }
  return {.ending = how,
          .status = status_.value_or(0),
          .cpu_seconds = used_.cpu_seconds,
          .error_bytes = errors_.log().total(),
          .errors = errors_.log().text()};
}

}  // namespace duckchess
