#include "system_calls.hpp"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <memory>

#include "support/system/process.hpp"

namespace duckchess {
namespace {

constexpr const char* harmless =
    // Memory and threads.
    "brk mmap munmap mremap mprotect madvise mincore msync membarrier memfd_create futex futex_waitv rseq "
    "set_robust_list get_robust_list "
    "set_tid_address arch_prctl personality sched_yield "
    // Descriptors.
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range dup "
    "dup2 dup3 pipe pipe2 "
    "sendfile splice copy_file_range fadvise64 readahead fallocate ftruncate fsync fdatasync flock getdents "
    "getdents64 "
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd eventfd2 "
    "sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt "
    // Files, as far as Landlock allows.
    "creat mkdir mkdirat mknod mknodat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink "
    "symlinkat "
    "stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat "
    "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr "
    "getcwd chdir fchdir umask "
    // Processes and signals. Landlock, or the other filter, keeps a signal inside the run.
    "fork vfork execve execveat exit exit_group wait4 waitid pidfd_open setsid setpgid prctl seccomp "
    "landlock_create_ruleset landlock_add_rule landlock_restrict_self "
    "kill tkill tgkill rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait "
    "sigaltstack signalfd4 pause restart_syscall "
    // Time.
    "time times gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep alarm getitimer setitimer "
    "timer_create timer_settime timer_gettime timer_getoverrun timer_delete timerfd_create timerfd_settime "
    "timerfd_gettime "
    // Questions.
    "getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid getegid getgroups getresuid "
    "getresgid capget getrlimit setrlimit getrusage "
    "kcmp getpriority getcpu getrandom uname sysinfo sched_getaffinity sched_getparam sched_getscheduler "
    "sched_get_priority_min sched_get_priority_max";

/// Landlock cannot hold these to the run's own files. They do nothing and succeed, so that a file can be
/// copied with its mode and its times.
constexpr const char* ignored = "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes utimensat";

class Filter {
 public:
  explicit Filter(std::uint32_t otherwise) : context_(seccomp_init(otherwise), seccomp_release) {}

  /// A call that this kind of processor lacks needs no rule.
  void add(std::uint32_t action, const std::string& name,
           std::initializer_list<scmp_arg_cmp> conditions = {}) {
    const int number = seccomp_syscall_resolve_name(name.c_str());
    if (number >= 0 && result_ == 0)
      result_ = seccomp_rule_add_array(context_.get(), action, number, conditions.size(), conditions.begin());
  }

  bool load() const {
    errno = -(result_ != 0 ? result_ : seccomp_load(context_.get()));
    return errno == 0;
  }

 private:
  std::unique_ptr<void, decltype(&seccomp_release)> context_;
  int result_ = 0;
};

scmp_arg_cmp has_bits(unsigned argument, std::uint32_t mask, std::uint32_t bits) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, bits};
}
/// For an int, of which the kernel reads only the low half.
scmp_arg_cmp equals(unsigned argument, std::uint32_t value) { return has_bits(argument, UINT32_MAX, value); }

}  // namespace

bool allow_only_harmless_system_calls() {
  constexpr std::uint32_t socket_type = 0xF;
  Filter filter(SCMP_ACT_ERRNO(ENOSYS));  // The C library then tries an older call.
  for (const std::string& name : split_words(harmless)) filter.add(SCMP_ACT_ALLOW, name);
  // Before Linux 6.2, Landlock lets a file that may be read be emptied.
  for (const auto& [name, flags] : {std::pair("open", 1U), {"openat", 2U}}) {
    filter.add(SCMP_ACT_ALLOW, name, {has_bits(flags, O_TRUNC, 0)});
    for (const int mode : {O_WRONLY, O_RDWR})
      filter.add(SCMP_ACT_ALLOW, name, {has_bits(flags, O_ACCMODE, mode)});
  }
  for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK,
                            F_SETLKW, F_GETPIPE_SZ, F_SETPIPE_SZ})
    filter.add(SCMP_ACT_ALLOW, "fcntl", {equals(1, command)});
  for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX})
    filter.add(SCMP_ACT_ALLOW, "ioctl", {equals(1, request)});
  // A pair for datagrams could still send to any socket by its name.
  for (const int type : {SOCK_STREAM, SOCK_SEQPACKET})
    filter.add(SCMP_ACT_ALLOW, "socketpair", {equals(0, AF_UNIX), has_bits(1, socket_type, type)});
  filter.add(SCMP_ACT_ALLOW, "clone", {has_bits(0, CLONE_NEWUSER, 0)});
  for (const char* const name : {"prlimit64", "sched_setaffinity"})
    filter.add(SCMP_ACT_ALLOW, name, {equals(0, 0)});
  for (const std::string& name : split_words(ignored)) filter.add(SCMP_ACT_ERRNO(0), name);
  filter.add(SCMP_ACT_ERRNO(EPERM), "socket");
  return filter.load();
}

bool allow_only_signals_to_itself() {
  const auto own = static_cast<scmp_datum_t>(getpid());
  Filter filter(SCMP_ACT_ALLOW);
  for (const char* const name : {"kill", "tkill", "tgkill"})
    filter.add(SCMP_ACT_ERRNO(EPERM), name, {{0, SCMP_CMP_NE, own, 0}});
  return filter.load();
}

}  // namespace duckchess
