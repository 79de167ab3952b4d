#pragma once

#include <cstddef>
#include <functional>

namespace duckchess {

/// Hands out 0, 1, 2... below `count` until work(worker, item) returns false. Every item that was handed out
/// is finished, so which items come before a given one does not depend on `jobs`. Returns how many there
/// were.
std::size_t share_out(std::size_t count, int jobs,
                      const std::function<bool(int worker, std::size_t item)>& work);

/// share_out(), for code that knows nothing of threads.
inline auto on_threads(int jobs) {
  return [jobs](std::size_t count, const std::function<bool(std::size_t item)>& work) {
    share_out(count, jobs, [&](int /*worker*/, std::size_t item) { return work(item); });
  };
}

}  // namespace duckchess
