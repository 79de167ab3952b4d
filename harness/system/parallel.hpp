#pragma once

#include <cstddef>
#include <functional>

namespace duckchess {

/// The number of cores that this process may use.
int core_count();

/// Calls work(worker) for each worker from 0 to jobs - 1, all at once. Rethrows the first exception.
void on_workers(int jobs, const std::function<void(int worker)>& work);

/// Hands out 0, 1, 2... below `count` until work(worker, item) returns false. Every item that was handed out
/// is finished, so which items come before a given one does not depend on `jobs`. Returns how many there
/// were.
std::size_t share_out(std::size_t count, int jobs,
                      const std::function<bool(int worker, std::size_t item)>& work);

}  // namespace duckchess
