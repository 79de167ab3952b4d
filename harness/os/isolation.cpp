#include "isolation.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <stdexcept>

#include "descriptor.hpp"
#include "machine_limits.hpp"

namespace duckchess {
namespace {

void set_timer(int which, double seconds) {
  const auto whole = static_cast<time_t>(seconds);
  const itimerval timer{{}, {whole, static_cast<suseconds_t>((seconds - static_cast<double>(whole)) * 1e6)}};
  setitimer(static_cast<decltype(ITIMER_PROF)>(which), &timer, nullptr);
}

// An exception must end the child here, and not unwind into its copy of the parent's stack.
// NOLINTNEXTLINE(bugprone-exception-escape)
[[noreturn]] void be_child(const std::function<std::string()>& work, double cpu_seconds,
                           const Descriptor& result, const Descriptor& errors) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const int signal : {SIGPROF, SIGALRM, SIGSEGV, SIGABRT, SIGBUS, SIGILL, SIGFPE})
    std::signal(signal, SIG_DFL);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  set_timer(ITIMER_PROF, cpu_seconds);
  set_timer(ITIMER_REAL, 30 * cpu_seconds);  // For one that sleeps; long enough for a very busy machine.
  dup2(errors.number(), STDOUT_FILENO);
  dup2(errors.number(), STDERR_FILENO);
  result.write(work());
  _exit(0);
}

}  // namespace

Exit run_isolated(const std::function<std::string()>& work, double cpu_seconds) {
  const Descriptor result = Descriptor::in_memory();
  const Descriptor errors = Descriptor::in_memory();
  const pid_t child = fork();
  if (child < 0) throw_cannot_start("a process", errno);
  if (child == 0) be_child(work, cpu_seconds, result, errors);

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  Exit exit{.status = status, .errors = errors.read_at(0, 1 << 20), .output = result.read_at(0, SIZE_MAX)};
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (signal == SIGPROF || signal == SIGALRM) exit.ending = Ending::cpu_limit;
  if (status == 0 || exit.ending != Ending::exited) return exit;

  constexpr std::size_t memory_due = std::size_t{2} << 30;  // The longest games take about this much.
  if (const auto cause = machine_cause(
          {.status = status, .errors = exit.errors, .memory_due = signal == SIGSEGV ? 0 : memory_due}))
    throw Error({"the implementations could not be run: {0}", "各实现无法运行：{0}"}, *cause);
  if (killed_from_outside(status))
    throw Error({"the process that ran the implementations was killed from outside, by {0}",
                 "运行各实现的进程被外部的 {0} 终止"},
                describe_status(status));
  return exit;
}

}  // namespace duckchess
