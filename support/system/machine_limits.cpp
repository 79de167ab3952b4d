#include "machine_limits.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "support/text/note.hpp"

namespace duckchess {
namespace {

std::size_t soft_limit(decltype(RLIMIT_AS) resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY ? SIZE_MAX : limit.rlim_cur;
}

}  // namespace

const Resources& machine_limits() {
  static const Resources limits{std::min(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA)),
                                soft_limit(RLIMIT_FSIZE), soft_limit(RLIMIT_CPU), soft_limit(RLIMIT_NOFILE)};
  return limits;
}

void require_resources(const std::string& name, const Resources& needed, const Resources& allowed) {
  const auto refuse = [&](Phrase limit, std::size_t amount) {
    throw Error({"{0} cannot be run, as it may need more than this machine allows: {1}",
                 "无法运行 {0}，它可能需要的资源超过了本机的限制：{1}"},
                name, Note(limit, amount));
  };
  if (allowed.address_space < needed.address_space)
    refuse({"{0} MB of address space (ulimit -v or -d)", "地址空间 {0} MB（ulimit -v 或 -d）"},
           allowed.address_space >> 20);
  if (allowed.file_bytes < needed.file_bytes)
    refuse({"files of {0} bytes (ulimit -f)", "文件大小 {0} 字节（ulimit -f）"}, allowed.file_bytes);
  if (allowed.cpu_seconds < needed.cpu_seconds)
    refuse({"{0} s of CPU time (ulimit -t)", "CPU 时间 {0} 秒（ulimit -t）"}, allowed.cpu_seconds);
  if (allowed.open_files < needed.open_files)
    refuse({"{0} open files (ulimit -n)", "打开 {0} 个文件（ulimit -n）"}, allowed.open_files);
}

}  // namespace duckchess
