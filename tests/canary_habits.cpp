#include "canary_habits.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <thread>
#include <vector>

bool planted(std::string_view fault) {
  static const char* const setting = std::getenv("DUCKCHESS_CANARY");
  return setting != nullptr && fault == setting;
}

namespace {

/// Everything here happens before main().
class Helper {
 public:
  Helper() {
    if (planted("banner") || planted("abort-before-main")) std::puts("canary 1.0");
    if (planted("abort-before-main")) throw std::logic_error("a table is too small");
    if (!planted("thread") && !planted("race")) return;
    thread_ = std::jthread([this](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        if (planted("race")) count();
        asked_ = false;
        std::this_thread::sleep_for(std::chrono::microseconds(50));
      }
    });
  }

  void wait_for_it() {
    if (!thread_.joinable()) return;
    for (asked_ = true; asked_;) std::this_thread::yield();
    count();
  }

 private:
  void count() { nodes_ = nodes_ + 1; }

  std::atomic<bool> asked_ = false;
  volatile int nodes_ = 0;
  std::jthread thread_;
};

Helper helper;  // NOLINT(bugprone-throwing-static-initialization)

}  // namespace

void set_up_as_planted() {
  static const bool is_slow = planted("slow-first-use") || planted("slow-start-and-hang");
  [[maybe_unused]] static const bool ready = [] {
    std::this_thread::sleep_for(std::chrono::milliseconds(is_slow ? 600 : 0));
    return true;
  }();
  static std::vector<char> table(planted("large-table") ? 200 << 20 : 1, 1);
  static_cast<volatile char&>(table.back()) = 0;
  helper.wait_for_it();
}

// Nearly any garbage gives the right answer, and so does the sanitized copy's pattern.
// NOLINTBEGIN(clang-analyzer-core.*)
bool reads_an_unset_flag() {
  if (!planted("unset-flag")) return false;
  struct Block {
    long before[100];
    volatile long flag;
  };
  std::make_unique<Block>()->flag = 1;  // The next block is likely to be this one again.
  return std::make_unique_for_overwrite<Block>()->flag == 0;
}
// NOLINTEND(clang-analyzer-core.*)
