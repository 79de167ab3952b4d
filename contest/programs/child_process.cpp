#include "child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "run/os/deadline.hpp"
#include "run/os/error_pipe.hpp"
#include "run/os/machine_limits.hpp"
#include "run/os/process.hpp"
#include "run/os/process_tree.hpp"

namespace duckchess {
namespace {

constexpr double tick_seconds = 0.02;

/// While it lasts, a new process may use all its memory for its stack, as judges allow.
class StackLimit {
 public:
  explicit StackLimit(std::size_t memory_bytes) {
    getrlimit(RLIMIT_STACK, &usual_);
    if (memory_bytes == SIZE_MAX) return;
    // Each thread reserves a stack of this size, and a limit on address space must leave room for several.
    constexpr std::size_t threads = 16;
    const std::size_t room = std::max<std::size_t>(usual_.rlim_cur, machine_limits().address_space / threads);
    const rlimit raised{std::min<rlim_t>({memory_bytes, room, usual_.rlim_max}), usual_.rlim_max};
    setrlimit(RLIMIT_STACK, &raised);
  }
  StackLimit(const StackLimit&) = delete;
  StackLimit& operator=(const StackLimit&) = delete;
  ~StackLimit() { setrlimit(RLIMIT_STACK, &usual_); }

 private:
  rlimit usual_{};
};

// Standard input and output are regular files, as on a judge. Nothing can deadlock on them, and a program
// that flushes every line does not wake this process a thousand times.
pid_t spawn(const Launch& launch, const SharedFiles& shared, const fs::path& work, const ErrorPipe& errors) {
  std::vector<std::string> additions = launch.environment;
  additions.push_back("TMPDIR=" + work.string());
  additions.push_back("PWD=" + work.string());
  additions = environment_with(additions);
  const std::vector<char*> environment = pointers_to(additions);
  std::vector<std::string> words = launch.arguments;
  const std::vector<char*> arguments = pointers_to(words);

  const StackLimit stack(launch.limits.memory_bytes);
  fcntl(shared.output.number(), F_SETFL, 0);
  lseek(shared.input.number(), 0, SEEK_SET);
  lseek(shared.output.number(), 0, SEEK_SET);
  if (ftruncate(shared.output.number(), 0) != 0 || chdir(work.c_str()) != 0) throw_errno(work.string());

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, shared.input.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, shared.output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.entrance(), STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t process = 0;
  const int error = posix_spawn(&process, launch.arguments[0].c_str(), &actions, &attributes,
                                arguments.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw_cannot_start(launch.arguments[0], error);
  return process;
}

std::size_t output_size(const Launch& launch, const SharedFiles& shared) {
  struct stat named{};
  if (!launch.output_file.empty()) stat(launch.output_file.c_str(), &named);
  return std::max(shared.output.size(), static_cast<std::size_t>(named.st_size));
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

Exit watch(pid_t process, const Launch& launch, const SharedFiles& shared, ErrorPipe& errors,
           const Descriptor& cancel) {
  // Without pidfd_open (Linux 5.3), short polls notice the exit instead.
  const auto handle = static_cast<int>(syscall(SYS_pidfd_open, process, 0));
  const Descriptor owner = handle >= 0 ? Descriptor(handle, "a process") : Descriptor();
  std::array<pollfd, 3> events{
      {{handle, POLLIN, 0}, {errors.outlet(), POLLIN, 0}, {cancel.number(), POLLIN, 0}}};
  Exit exit;
  double waiting = 0;
  for (Stopwatch tick; exit.ending == Ending::exited;) {
    poll(events.data(), events.size(), handle >= 0 ? static_cast<int>(1000 * tick_seconds) : 1);
    if (events[1].revents != 0) errors.read_some();
    if (rusage used{}; wait4(process, &exit.status, WNOHANG, &used) == process) {
      exit.cpu_seconds = seconds(used.ru_utime) + seconds(used.ru_stime);
      exit.ending = limit_broken(launch.limits, exit.cpu_seconds, 0,
                                 static_cast<std::size_t>(used.ru_maxrss) << 10, output_size(launch, shared));
      return exit;
    }
    if (events[2].revents != 0) {
      exit.ending = Ending::cancelled;
    } else if (tick.seconds() >= tick_seconds) {
      const Usage used = usage_of(descendants());
      // A tick that came very late says that the machine stalled, not that the program did.
      if (!used.runnable) waiting += std::min(tick.seconds(), 3 * tick_seconds);
      tick = {};
      exit.cpu_seconds = used.cpu_seconds;
      exit.ending = limit_broken(launch.limits, used.cpu_seconds, waiting, used.memory_bytes,
                                 output_size(launch, shared));
    }
  }
  kill(-process, SIGKILL);
  return exit;
}

void fill_folder(const fs::path& work, const Launch& launch, const SharedFiles& shared) {
  if (mkdir(work.c_str(), S_IRWXU) != 0) throw_errno(Note(cannot_make_folder, work));
  for (const fs::path target : launch.links) fs::create_symlink(target, work / target.filename());
  for (const fs::path source : launch.copies) fs::copy_file(source, work / source.filename());
  if (!launch.input_file.empty())
    write_scratch_file(work / launch.input_file, shared.input.read_at(0, SIZE_MAX));
}

void collect(const fs::path& work, const Launch& launch, const SharedFiles& shared, Exit& exit) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(work, ignored)) {
    const std::string name = entry.path().filename().string();
    if (entry.is_symlink() || !entry.is_regular_file() || name == launch.input_file) continue;
    const auto same_name = [&](const fs::path& source) { return source.filename() == name; };
    if (std::ranges::none_of(launch.copies, same_name)) exit.left_file = name;
    if (name != launch.output_file || ftruncate(shared.output.number(), 0) != 0) continue;
    lseek(shared.output.number(), 0, SEEK_SET);
    shared.output.write(open_to_read(entry.path()).read_at(0, launch.limits.output_bytes));
  }
}

}  // namespace

Exit run_child(const Launch& launch, const SharedFiles& shared, const Descriptor& cancel) {
  const fs::path work = shared.folder / "work";
  Exit exit;
  try {
    fill_folder(work, launch, shared);
    ErrorPipe errors;
    exit = watch(spawn(launch, shared, work, errors), launch, shared, errors, cancel);
    kill_descendants();
    while (errors.read_some()) {
    }
    exit.errors = errors.log().text();
    exit.error_bytes = errors.log().total();
    exit.read_input = lseek(shared.input.number(), 0, SEEK_CUR) > 0;
    if (rmdir(work.c_str()) == 0) return exit;
    collect(work, launch, shared, exit);
  } catch (const std::exception& error) {
    kill_descendants();
    exit = {.ending = Ending::not_started, .why_not_started = note_of(error)};
  }
  remove_folder(work);
  return exit;
}

}  // namespace duckchess
