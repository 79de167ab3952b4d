#include "parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <system_error>
#include <vector>

namespace duckchess {

namespace {

/// Calls work(worker) on up to `jobs` threads at once. Rethrows the first exception.
void on_workers(int jobs, const std::function<void(int)>& work) {
  std::vector<std::future<void>> others;
  try {
    for (int worker = 1; worker < jobs; ++worker)
      others.push_back(std::async(std::launch::async, work, worker));
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the workers that did start do it all.
  }
  work(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace

std::size_t share_out(std::size_t count, int jobs, const std::function<bool(int, std::size_t)>& work,
                      Deadline* others, const std::function<bool()>& has_found) {
  std::atomic<std::size_t> next{0};
  std::atomic<bool> wanted{true};
  const auto take_items = [&](int worker) {
    try {
      while (wanted) {
        const std::size_t item = next++;
        if (item >= count) return;
        if (!work(worker, item)) wanted = false;
      }
    } catch (...) {
      wanted = false;
      if (others != nullptr) others->cancel();
      throw;
    }
  };
  try {
    on_workers(jobs, take_items);
  } catch (const std::runtime_error&) {
    if (!has_found()) throw;
  }
  return std::min(next.load(), count);
}

}  // namespace duckchess
