#include "machine_limits.hpp"

#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "error_log.hpp"

namespace duckchess {
namespace {

std::size_t soft_limit(decltype(RLIMIT_AS) resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY ? SIZE_MAX : limit.rlim_cur;
}

/// A shell reports its child's signal as an exit code of 128 more.
bool ended_by(int status, int signal) {
  return WIFSIGNALED(status) ? WTERMSIG(status) == signal : WEXITSTATUS(status) == 128 + signal;
}

bool mentions(const FailedProcess& process, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) {
    return process.errors.find(phrase) != std::string_view::npos;
  });
}

bool lacked_memory(const FailedProcess& process, std::size_t limit) {
  if (limit == SIZE_MAX) return false;
  // Loaders, virtual machines and sanitizers reserve far more address space than they use.
  if (mentions(process,
               {"failed to map segment", "Cannot allocate memory", "cannot allocate", "Could not reserve",
                "Could not allocate", "insufficient memory", "failed to allocate", "Failed to mmap",
                "ReserveShadowMemoryRange", "failed to reserve", "Failed to reserve", "Fatal process OOM"}))
    return true;
  constexpr std::size_t libraries_and_stacks = std::size_t{256} << 20;
  if (limit - std::min(limit, libraries_and_stacks) < process.memory_due &&
      mentions(process,
               {"bad_alloc", "MemoryError", "out of memory", "out-of-memory", "memory allocation of"}))
    return true;
  // An array that cannot be loaded, or a null from malloc(), gives no message.
  return limit < process.memory_due && ended_by(process.status, SIGSEGV);
}

}  // namespace

MachineLimits MachineLimits::current() {
  return {std::min(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA)), soft_limit(RLIMIT_FSIZE),
          soft_limit(RLIMIT_CPU), soft_limit(RLIMIT_NOFILE)};
}

std::optional<Note> machine_cause(const FailedProcess& process, const MachineLimits& limits) {
  constexpr std::size_t ample_open_files = 256;
  if (lacked_memory(process, limits.memory_bytes))
    return Note({"this machine limits memory to {0} MB (ulimit -v or -d)",
                 "本机把内存限制为 {0} MB（ulimit -v 或 -d）"},
                std::to_string(limits.memory_bytes >> 20));
  if (limits.file_bytes != SIZE_MAX &&
      (ended_by(process.status, SIGXFSZ) || process.output_bytes >= limits.file_bytes ||
       mentions(process, {"File too large", "File size limit exceeded", "file size exceeded"})))
    return Note(
        {"this machine limits files to {0} bytes (ulimit -f)", "本机把文件限制为 {0} 字节（ulimit -f）"},
        std::to_string(limits.file_bytes));
  if (limits.cpu_seconds != SIZE_MAX &&
      (ended_by(process.status, SIGXCPU) ||
       (ended_by(process.status, SIGKILL) &&
        process.cpu_seconds > 0.9 * static_cast<double>(limits.cpu_seconds))))
    return Note(
        {"this machine limits CPU time to {0} s (ulimit -t)", "本机把 CPU 时间限制为 {0} 秒（ulimit -t）"},
        limits.cpu_seconds);
  if (mentions(process,
               {"Cannot fork", "Resource temporarily unavailable", "can't start new thread",
                "unable to create native thread", "pthread_create failed", "failed to create new OS thread"}))
    return Note({"this machine allows no more processes or threads (ulimit -u, or a container's limit)",
                 "本机不允许创建更多进程或线程（ulimit -u，或容器的限制）"});
  if (limits.open_files < ample_open_files && mentions(process, {"Too many open files"}))
    return Note(
        {"this machine limits open files to {0} (ulimit -n)", "本机最多允许打开 {0} 个文件（ulimit -n）"},
        limits.open_files);
  if (mentions(process, {"No space left on device", "Disk quota exceeded"}))
    return Note({"the disk is full", "磁盘已满"});
  return std::nullopt;
}

bool killed_from_outside(int status, bool or_as_exit_code) {
  if (!WIFSIGNALED(status) && !or_as_exit_code) return false;
  return ended_by(status, SIGKILL) || ended_by(status, SIGTERM) || ended_by(status, SIGHUP) ||
         ended_by(status, SIGINT);
}

void blame_machine(const std::string& name, const Launch& launch, const Exit& exit) {
  if (exit.ending != Ending::exited) return;
  const std::optional<Note> cause = machine_cause(
      {exit.status, exit.errors, exit.output.size(), exit.cpu_seconds, launch.limits.memory_bytes});
  if (cause)
    throw Error(quoting(Note({"{0} could not run, as {1}", "{0} 无法运行，因为{1}"}, name, *cause),
                        excerpt_of_errors(exit.errors)));
}

}  // namespace duckchess
