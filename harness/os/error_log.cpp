#include "error_log.hpp"

#include <algorithm>
#include <utility>

#include "failure/failure.hpp"

namespace duckchess {

void ErrorLog::add(std::string_view bytes) {
  total_ += bytes.size();
  latest_ += bytes;
  const auto let_go = [&](std::size_t count) {
    const std::size_t kept = std::min(count, to_keep_);
    kept_.append(latest_, 0, kept);
    to_keep_ -= kept;
    skipped_ = skipped_ || kept < count;
    latest_.erase(0, count);
  };
  if (const std::size_t start = has_report_ ? std::string::npos : sanitizer_report_start(latest_);
      start != std::string::npos) {
    let_go(start);
    if (std::exchange(skipped_, false)) kept_ += '\n';
    to_keep_ = part_size;
    has_report_ = true;
  }
  if (latest_.size() > part_size) let_go(latest_.size() - part_size);
}

}  // namespace duckchess
