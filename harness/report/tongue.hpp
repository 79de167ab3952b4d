// Which language reports are written in. It is English unless a Speaking says otherwise, so JSON and file
// names cannot change by accident.
#pragma once

#include <cstdint>
#include <utility>

namespace duckchess {

enum class Tongue : std::uint8_t { english, chinese };

/// While it lasts, this thread writes reports in that language.
class Speaking {
 public:
  explicit Speaking(Tongue tongue) : before_(std::exchange(current, tongue)) {}
  Speaking(const Speaking&) = delete;
  Speaking& operator=(const Speaking&) = delete;
  ~Speaking() { current = before_; }

  friend Tongue tongue();

 private:
  static inline thread_local Tongue current = Tongue::english;
  Tongue before_;
};

inline Tongue tongue() { return Speaking::current; }

}  // namespace duckchess
