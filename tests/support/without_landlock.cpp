// without-landlock COMMAND...: runs the command as a kernel that cannot confine would.
#include <seccomp.h>
#include <unistd.h>

#include <cerrno>

int main(int argc, char** argv) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  const int call = seccomp_syscall_resolve_name("landlock_create_ruleset");
  if (argc > 1 && seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(ENOSYS), call, 0, nullptr) == 0 &&
      seccomp_load(filter) == 0)
    execvp(argv[1], argv + 1);
  return 125;
}
