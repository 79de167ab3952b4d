#include "confinement.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>

#include "system_calls.hpp"

namespace duckchess {
namespace {

// Debian 12's headers know only the first version of Landlock, so what came later is spelt out here.
constexpr std::uint64_t first_rights = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
constexpr std::uint64_t moving_between_folders = 1U << 13;
constexpr std::uint64_t truncating = 1U << 14;
constexpr std::uint64_t signals_stay_inside = 1U << 1;
constexpr int version_with_signals = 6;

struct Handled {
  std::uint64_t files;
  std::uint64_t network;  // No socket can be made at all.
  std::uint64_t scopes;
};

constexpr std::uint64_t read_rights =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t of_a_file =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | truncating;

constexpr Phrase cannot_confine{"cannot confine a submission", "无法隔离提交的程序"};

/// A path that is missing, or closed to this user, needs no rule.
void allow(const Descriptor& rules, const std::string& path, std::uint64_t rights) {
  const int number = open(path.c_str(), O_PATH | O_CLOEXEC);
  if (number < 0) return;
  const Descriptor place(number, path);
  std::error_code unusable;
  const landlock_path_beneath_attr rule{fs::is_directory(path, unusable) ? rights : rights & of_a_file,
                                        number};
  if (syscall(SYS_landlock_add_rule, rules.number(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0)
    throw_errno(Note(cannot_confine));
}

Descriptor rules_for(const Confinement& confinement, const std::string& writable) {
  const int version = confinement.landlock_version;
  const std::uint64_t all =
      first_rights | (version >= 2 ? moving_between_folders : 0) | (version >= 3 ? truncating : 0);
  const Handled handled{all, 0, version >= version_with_signals ? signals_stay_inside : 0};
  Descriptor rules(static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)),
                   "Landlock");
  for (const std::string& path : confinement.readable) allow(rules, path, read_rights);
  for (const char* const device : {"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"})
    allow(rules, device, all);
  allow(rules, writable, all);
  return rules;
}

/// Root is then a user like any other, and stays so after exec().
void give_up_privileges() {
  __user_cap_header_struct self{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || syscall(SYS_capset, &self, none.data()) != 0)
    throw_errno(Note(cannot_confine));
}

}  // namespace

int landlock_version() {
  const long version = syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (version > 0 && prctl(PR_GET_SECCOMP) >= 0) return static_cast<int>(version);
  throw Error({"this kernel cannot confine a submission: that needs Landlock (Linux 5.13) and seccomp, and "
               "{0} gives \"{1}\". --trust runs it unconfined, with your own rights",
               "当前内核无法隔离提交的程序：这需要 Landlock（Linux 5.13）和 seccomp，而 {0} "
               "返回了“{1}”。加上 --trust 可以不隔离，以你自己的权限运行"},
              version > 0 ? "seccomp" : "Landlock", note_of(std::error_code(errno, std::generic_category())));
}

Words variables_for_own_temporaries(const fs::path& folder) {
  using namespace std::string_view_literals;
  constexpr std::string_view library =
#include "own_temporaries.inc"
      ;
  const fs::path file = folder / "libduckchess-temporaries.so";
  write_scratch_file(file, library);
  if (file.string().find(' ') == std::string::npos) return {"LD_PRELOAD=" + file.string(), sanitizer_options};
  // LD_PRELOAD cannot hold a space. A search path can, but it makes every run slower to start.
  return {"LD_PRELOAD=" + file.filename().string(), "LD_LIBRARY_PATH=" + folder.string(), sanitizer_options};
}

Note with_confinement_advice(const Note& error, const Invocation& invocation) {
  if (!invocation.confinement) return error;
  return Note({"{0}\nA submission is confined to a private folder. To run a program of your own with your "
               "files and variables, give the command that runs it after --",
               "{0}\n提交的程序被隔离在私有目录里。若要带着你的文件和环境变量运行自己的程序，请在 -- "
               "之后给出运行它的命令"},
              error);
}

void Confiner::prepare(const Invocation& invocation) {
  if (writable_.empty()) {
    give_up_privileges();
    if (!allow_only_harmless_system_calls()) throw_errno(Note(cannot_confine));
  }
  if (confinement_ == invocation.confinement && writable_ == invocation.folder) return;
  rules_ = rules_for(invocation.confinement.value(), invocation.folder);
  confinement_ = invocation.confinement.value();
  writable_ = invocation.folder;
}

bool Confiner::confine_this_process() const {
  return syscall(SYS_landlock_restrict_self, rules_.number(), 0) == 0 &&
         (confinement_.landlock_version >= version_with_signals || allow_only_signals_to_itself());
}

}  // namespace duckchess
