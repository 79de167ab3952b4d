// For LD_PRELOAD. It kills the command and its group just before the Nth time that the command gives a file
// its name, where DUCKCHESS_DIE_AT is N. A test can so stop it at every step of saving, on a machine of any
// speed.
#include <dlfcn.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <filesystem>

namespace {

/// What the command starts does not get this library. A harness's launcher passes it on to the command.
[[gnu::constructor]] void keep_to_the_command() {
  if (std::filesystem::read_symlink("/proc/self/exe").filename() == "duckchess") unsetenv("LD_PRELOAD");
}

std::atomic<long> calls = 0;

template <typename... Arguments>
int count_and_call(const char* function, Arguments... arguments) {
  const char* const last = std::getenv("DUCKCHESS_DIE_AT");
  if (last != nullptr && ++calls == std::strtol(last, nullptr, 10)) kill(0, SIGKILL);
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_NEXT, function))(arguments...);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved names.
extern "C" int linkat(int from_folder, const char* from, int to_folder, const char* to, int flags) noexcept {
  return count_and_call("linkat", from_folder, from, to_folder, to, flags);
}

extern "C" int rename(const char* from, const char* to) noexcept {
  return count_and_call("rename", from, to);
}

extern "C" int renameat2(int from_folder, const char* from, int to_folder, const char* to,
                         unsigned flags) noexcept {
  return count_and_call("renameat2", from_folder, from, to_folder, to, flags);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
