#include "holdings.hpp"

#include <linux/kcmp.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <set>

namespace duckchess {
namespace {

// A process may end at any moment, and its files then read as empty.

fs::path file_of(pid_t process, const char* name) {
  return fs::path("/proc") / std::to_string(process) / name;
}

/// From a line such as "Pss:  1234 kB".
std::optional<std::size_t> number_in(const fs::path& file, std::string_view label) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(label)) return std::stoull(line.substr(label.size()));
  }
  return std::nullopt;
}

/// With its share of each page. This takes long to find out, and a process may refuse to say.
std::size_t proportional_bytes(pid_t process) {
  const std::optional<std::size_t> kilobytes = number_in(file_of(process, "smaps_rollup"), "Pss:");
  return kilobytes ? *kilobytes << 10 : usage_of({process}).memory_bytes;
}

/// As after vfork().
bool has_its_parents_memory(pid_t process) {
  const std::size_t parent = number_in(file_of(process, "status"), "PPid:").value_or(0);
  return syscall(SYS_kcmp, process, parent, KCMP_VM, 0, 0) == 0;
}

class FileTally {
 public:
  explicit FileTally(const Limits& limits) : limits_(limits) {}

  void leave_out(const struct stat& file) { seen_.emplace(file.st_dev, file.st_ino); }
  void add(const struct stat& file) {
    constexpr std::size_t block_bytes = 512;
    ++count_;
    if (seen_.emplace(file.st_dev, file.st_ino).second) bytes_ += block_bytes * file.st_blocks;
  }
  bool is_too_much() const { return count_ > limits_.files || bytes_ > limits_.file_bytes; }

 private:
  const Limits& limits_;
  std::set<std::pair<dev_t, ino_t>> seen_;
  std::size_t count_ = 0;
  std::size_t bytes_ = 0;
};

void add_nameless_files(pid_t process, FileTally& tally) {
  std::error_code gone;
  for (fs::directory_iterator entry(file_of(process, "fd"), gone), end; !gone && entry != end;
       entry.increment(gone)) {
    struct stat file{};
    if (stat(entry->path().c_str(), &file) == 0 && S_ISREG(file.st_mode) && file.st_nlink == 0)
      tally.add(file);
  }
}

}  // namespace

bool hold_more_memory_than(std::size_t limit, const Usage& usage) {
  if (usage.summed_memory_bytes <= limit) return false;

  std::size_t bytes = 0;
  for (const pid_t process : usage.processes) {
    if (!has_its_parents_memory(process)) bytes += proportional_bytes(process);
  }
  return bytes > limit;
}

bool hold_too_many_files(const Limits& limits, const fs::path& folder, std::span<const pid_t> processes,
                         std::span<const int> own_descriptors) {
  FileTally tally(limits);
  struct stat file{};
  for (const int descriptor : own_descriptors) {
    if (fstat(descriptor, &file) == 0) tally.leave_out(file);
  }
  for (const pid_t process : processes) add_nameless_files(process, tally);

  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end && !tally.is_too_much(); entry.increment(error)) {
    if (lstat(entry->path().c_str(), &file) == 0) tally.add(file);
  }
  // A folder that it has made unreadable, or too deep to name, could hold anything.
  return tally.is_too_much() || error == std::errc::permission_denied ||
         error == std::errc::filename_too_long;
}

}  // namespace duckchess
