#include "error_log.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

constexpr std::string_view asan_mark = "ERROR: AddressSanitizer: ";
constexpr std::string_view tsan_mark = "WARNING: ThreadSanitizer: ";

/// A report may follow a program's own output on one line, so this looks back only as far as a path could.
std::size_t line_start(std::string_view text, std::size_t within) {
  constexpr std::size_t longest_path = 1024;
  return std::max(text.rfind('\n', within) + 1, within - std::min(within, longest_path));
}

/// "file.cpp:12" from a line that ends in "/path/file.cpp:12:5".
std::string file_and_line(std::string_view line) {
  line.remove_prefix(line.find_last_of("/ ") + 1);
  return std::string(line.substr(0, line.find(':', line.find(':') + 1)));
}

/// Where the first report begins, or npos. Unlike Python's, these traces give their cause first.
std::size_t sanitizer_report_start(std::string_view errors) {
  const std::size_t mark =
      std::min({ubsan_mark_in(errors), errors.find(asan_mark), errors.find(tsan_mark),
                errors.find("Exception in thread \""), errors.find("panicked at "), errors.find("panic: ")});
  return mark == std::string_view::npos ? mark : line_start(errors, mark);
}

}  // namespace

/// The mark follows a place in the source. Go's "panic: runtime error: " does not.
std::size_t ubsan_mark_in(std::string_view errors) {
  constexpr std::string_view mark = ": runtime error: ";
  std::size_t at = errors.find(mark);
  while (at != std::string_view::npos && errors.substr(0, at).ends_with("panic"))
    at = errors.find(mark, at + 1);
  return at;
}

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

std::string excerpt_of_errors(std::string_view errors) {
  constexpr std::size_t longest_line = 240;
  const std::size_t report = sanitizer_report_start(errors);
  const std::size_t most_lines = report != std::string_view::npos ? 24 : 8;  // A report has a stack.
  if (report != std::string_view::npos) errors.remove_prefix(report);
  std::vector<std::string_view> lines;
  while (!errors.empty() && (report == std::string_view::npos || lines.size() < most_lines)) {
    if (const std::string_view line = take_line(errors); !line.empty()) lines.push_back(line);
  }
  std::string excerpt;
  for (std::size_t i = lines.size() - std::min<std::size_t>(lines.size(), most_lines); i < lines.size();
       ++i) {
    excerpt.append(excerpt.empty() ? "" : "\n").append(lines[i].substr(0, longest_line));
  }
  return excerpt;
}

std::optional<std::string> sanitizer_finding(std::string_view errors) {
  if (const std::size_t mark = ubsan_mark_in(errors); mark != std::string_view::npos) {
    const std::size_t start = line_start(errors, mark);
    return "UBSan at " + file_and_line(errors.substr(start, mark - start));
  }
  if (const std::size_t mark = errors.find(asan_mark); mark != std::string_view::npos) {
    // The title may be a sentence, such as "attempting double-free". The summary has the finding's name.
    constexpr std::string_view summary_mark = "SUMMARY: AddressSanitizer: ";
    const std::size_t summary = errors.find(summary_mark, mark);
    const std::string_view rest = errors.substr(
        summary != std::string_view::npos ? summary + summary_mark.size() : mark + asan_mark.size());
    return "ASan " + std::string(rest.substr(0, rest.find_first_of(" \n")));
  }
  if (const std::size_t mark = errors.find(tsan_mark); mark != std::string_view::npos) {
    const std::string_view rest = errors.substr(mark + tsan_mark.size());
    return "TSan " + std::string(rest.substr(0, std::min(rest.find(" ("), rest.find('\n'))));
  }
  if (errors.find("ERROR: LeakSanitizer") != std::string_view::npos) return "ASan leak";
  return std::nullopt;
}

}  // namespace duckchess
