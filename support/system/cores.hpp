#pragma once

#include <filesystem>
#include <optional>

namespace duckchess {

/// The number of cores that this process may use, by its affinity and its container's CPU quota.
int core_count();

/// The tightest CPU quota of this process's control groups and their ancestors, in cores, rounded up.
/// It reads /proc and /sys below `root`.
std::optional<int> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace duckchess
