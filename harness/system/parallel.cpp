#include "parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace duckchess {

int core_count() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void on_workers(int jobs, const std::function<void(int)>& work) {
  std::vector<std::future<void>> others;
  for (int worker = 1; worker < jobs; ++worker)
    others.push_back(std::async(std::launch::async, work, worker));
  work(0);
  for (std::future<void>& other : others) other.get();
}

std::size_t share_out(std::size_t count, int jobs, const std::function<bool(int, std::size_t)>& work) {
  std::atomic<std::size_t> next{0};
  std::atomic<bool> wanted{true};
  on_workers(jobs, [&](int worker) {
    try {
      while (wanted) {
        const std::size_t item = next++;
        if (item >= count) return;
        if (!work(worker, item)) wanted = false;
      }
    } catch (...) {
      wanted = false;
      throw;
    }
  });
  return std::min(next.load(), count);
}

}  // namespace duckchess
