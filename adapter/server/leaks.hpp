#pragma once

#include <unistd.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] int __lsan_do_recoverable_leak_check();

namespace duckchess {

/// Ends the process if it is built with LeakSanitizer, and that finds a leak.
inline void exit_if_leaking() {
  constexpr int leaked = 23;
  if (__lsan_do_recoverable_leak_check != nullptr && __lsan_do_recoverable_leak_check() != 0) _exit(leaked);
}

}  // namespace duckchess
