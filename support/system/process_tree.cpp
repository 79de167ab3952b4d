#include "process_tree.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <sstream>
#include <vector>

namespace duckchess {
namespace {

namespace fs = std::filesystem;

// Any of these files may vanish while it is being read, and then reads as empty.

fs::path folder_of(pid_t process) { return fs::path("/proc") / std::to_string(process); }

std::vector<fs::path> threads_of(pid_t process) {
  std::vector<fs::path> threads;
  std::error_code gone;
  for (fs::directory_iterator entry(folder_of(process) / "task", gone), end; !gone && entry != end;
       entry.increment(gone)) {
    threads.push_back(entry->path());
  }
  return threads;
}

/// The fields of a stat file from the third, the state, onwards. The second is a name that may hold anything.
std::vector<std::string> status_of(const fs::path& folder) {
  std::ifstream file(folder / "stat");
  std::string text;
  std::getline(file, text, '\0');
  std::istringstream fields(text.substr(text.rfind(')') + 1));
  return {std::istream_iterator<std::string>(fields), {}};
}

/// Every process that began no earlier than this one, by its parent.
std::multimap<pid_t, pid_t> younger_processes() {
  constexpr std::size_t parent = 1;
  constexpr std::size_t start_time = 19;
  const std::uint64_t own_start = std::stoull(status_of(folder_of(getpid())).at(start_time));
  std::multimap<pid_t, pid_t> children;
  std::error_code gone;
  for (fs::directory_iterator entry("/proc", gone), end; !gone && entry != end; entry.increment(gone)) {
    const std::string name = entry->path().filename();
    if (name.find_first_not_of("0123456789") != std::string::npos) continue;
    const std::vector<std::string> status = status_of(entry->path());
    if (status.size() > start_time && std::stoull(status[start_time]) >= own_start)
      children.emplace(std::stoi(status[parent]), std::stoi(name));
  }
  return children;
}

}  // namespace

std::vector<pid_t> process_tree(pid_t root) {
  // Only a kernel with CONFIG_PROC_CHILDREN lists a thread's children. On others, every process is read.
  static const bool listed = access("/proc/thread-self/children", R_OK) == 0;
  std::multimap<pid_t, pid_t> scanned = listed ? std::multimap<pid_t, pid_t>{} : younger_processes();
  std::vector<pid_t> tree{root};
  for (std::size_t next = 0; next < tree.size(); ++next) {
    while (const auto child = scanned.extract(tree[next])) tree.push_back(child.mapped());
    if (!listed) continue;
    for (const fs::path& thread : threads_of(tree[next])) {
      std::ifstream children(thread / "children");
      for (pid_t child = 0; children >> child;) tree.push_back(child);
    }
  }
  return tree;
}

std::vector<pid_t> descendants() {
  std::vector<pid_t> tree = process_tree(getpid());
  tree.erase(tree.begin());
  return tree;
}

Usage usage_of(const std::vector<pid_t>& processes) {
  constexpr std::size_t first_time = 11;  // Its own and its finished children's, in user and kernel mode.
  constexpr std::size_t resident_pages = 21;
  Usage usage{processes};
  for (const pid_t process : processes) {
    const std::vector<std::string> status = status_of(folder_of(process));
    if (status.size() <= resident_pages) continue;
    for (std::size_t i = first_time; i < first_time + 4; ++i)
      usage.cpu_seconds += std::stod(status[i]) / static_cast<double>(sysconf(_SC_CLK_TCK));
    const std::size_t resident = std::stoul(status[resident_pages]) * sysconf(_SC_PAGESIZE);
    usage.memory_bytes = std::max(usage.memory_bytes, resident);
    usage.summed_memory_bytes += resident;
    for (const fs::path& thread : threads_of(process)) {
      ++usage.threads;
      const std::vector<std::string> state = status_of(thread);
      // A wait for the disk is the machine's doing, like one for a CPU.
      usage.runnable = usage.runnable || (!state.empty() && (state[0] == "R" || state[0] == "D"));
    }
  }
  return usage;
}

void kill_descendants() {
  for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (reaped > 0) continue;
    for (const pid_t process : descendants()) kill(process, SIGKILL);
    usleep(200);
  }
}

}  // namespace duckchess
