#pragma once

#include <unistd.h>

#include <cstddef>
#include <utility>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] int __lsan_do_recoverable_leak_check();
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace duckchess {

/// Ends the process if it is built with LeakSanitizer, and that finds a leak.
inline void exit_if_leaking() {
  constexpr int leaked = 23;
  if (__lsan_do_recoverable_leak_check == nullptr) return;
  // Looking takes longer than most scripts, and a leak adds to the memory that is held.
  static std::size_t held_before = 0;
  const std::size_t held = __sanitizer_get_current_allocated_bytes();
  if (std::exchange(held_before, held) != held && __lsan_do_recoverable_leak_check() != 0) _exit(leaked);
}

}  // namespace duckchess
