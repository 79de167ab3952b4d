#include "isolation.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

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
  result.write(pack({work()}));
  _exit(0);
}

}  // namespace

std::variant<std::string, Failure> run_isolated(const std::function<std::string()>& work,
                                                double cpu_seconds) {
  const Descriptor result = Descriptor::in_memory();
  const Descriptor errors = Descriptor::in_memory();
  const pid_t child = fork();
  if (child < 0) throw_cannot_start("a process", errno);
  if (child == 0) be_child(work, cpu_seconds, result, errors);

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (status == 0 && result.size() > 0) return unpack(result.read_at(0, result.size())).at(0);
  if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM)) {
    return Failure{.symptom = Symptom::timeout};
  }
  const std::string text = errors.read_at(0, 1 << 20);
  constexpr std::size_t memory_due = std::size_t{2} << 30;  // The longest games take about this much.
  if (const auto cause =
          machine_cause({.status = status,
                         .errors = text,
                         .memory_due = WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV ? 0 : memory_due}))
    throw std::runtime_error("the implementations could not be run: " + *cause);
  if (killed_from_outside(status))
    throw std::runtime_error("the process that ran the implementations was killed from outside, by " +
                             describe_status(status));
  const std::optional<std::string> finding = sanitizer_finding(text);
  return Failure{.symptom = finding ? Symptom::undefined_behaviour : Symptom::crash,
                 .name = finding.value_or(describe_status(status)),
                 .detail = excerpt_of_errors(text)};
}

Oracle isolated(Oracle oracle, double patience) {
  return [oracle = std::move(oracle), patience](const Game& game) {
    const auto work = [&] {
      std::vector<std::string> parts;
      for (const Failure& failure : oracle(game)) parts.push_back(serialise(failure));
      return pack(parts);
    };
    const auto outcome =
        run_isolated(work, patience * (1 + static_cast<double>(game.commands.size()) / 1000));
    if (const auto* failure = std::get_if<Failure>(&outcome)) return std::vector{*failure};
    std::vector<Failure> failures;
    for (const std::string& part : unpack(std::get<std::string>(outcome)))
      failures.push_back(deserialise(part));
    return failures;
  };
}

}  // namespace duckchess
