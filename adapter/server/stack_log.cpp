#include "stack_log.hpp"

#include <link.h>
#include <unistd.h>
#include <unwind.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstdint>
#include <cstdio>

namespace duckchess {
namespace {

// Nothing here allocates, as the heap may be what is broken.

std::array<char, PATH_MAX> own_path{};

struct Call {
  std::uintptr_t address;
  int number;
};

int write_if_in_module(dl_phdr_info* module, std::size_t /*size*/, void* wanted) {
  const auto [address, number] = *static_cast<const Call*>(wanted);
  const std::uintptr_t offset = address - module->dlpi_addr;
  for (int i = 0; i < module->dlpi_phnum; ++i) {
    const ElfW(Phdr)& segment = module->dlpi_phdr[i];
    if (segment.p_type != PT_LOAD || offset - segment.p_vaddr >= segment.p_memsz) continue;
    const char* const path = *module->dlpi_name != '\0' ? module->dlpi_name : own_path.data();
    std::array<char, PATH_MAX + 100> line{};
    const int length = std::snprintf(line.data(), line.size(), "    #%d 0x%jx  (%s+0x%jx)\n", number,
                                     std::uintmax_t{address}, path, std::uintmax_t{offset});
    return write(STDERR_FILENO, line.data(), length) >= 0 ? 1 : -1;
  }
  return 0;
}

/// `next` is the number of the next frame. It is -1 among the handler's own, before the one that was
/// interrupted.
_Unwind_Reason_Code write_frame(_Unwind_Context* context, void* next) {
  constexpr int most_frames = 200;
  int& number = *static_cast<int*>(next);
  int was_interrupted = 0;
  const std::uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
  if (number < 0 && was_interrupted == 0) return _URC_NO_REASON;
  if (number < 0) number = 0;
  // A return address is just past its call, and may be on the next line.
  Call call{was_interrupted != 0 ? address : address - 1, number++};
  dl_iterate_phdr(write_if_in_module, &call);
  return number < most_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void write_stack_and_die(int signal) {
  int next = -1;
  if (write(STDERR_FILENO, "\n", 1) == 1) _Unwind_Backtrace(write_frame, &next);
  std::raise(signal);  // Its handler is the usual one again.
}

}  // namespace

void log_stack_on_crash() {
  if (readlink("/proc/self/exe", own_path.data(), own_path.size() - 1) < 0) return;
  static std::array<char, 1 << 16> room;  // The usual stack may be what has run out.
  stack_t spare{};
  if (sigaltstack(nullptr, &spare) == 0 && (spare.ss_flags & SS_DISABLE) != 0) {
    spare = {.ss_sp = room.data(), .ss_flags = 0, .ss_size = room.size()};
    sigaltstack(&spare, nullptr);
  }
  for (const int signal : {SIGSEGV, SIGABRT, SIGBUS, SIGILL, SIGFPE, SIGTRAP}) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    action.sa_handler = write_stack_and_die;
    action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace duckchess
