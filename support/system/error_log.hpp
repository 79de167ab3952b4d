#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace duckchess {

/// What is worth keeping of an endless standard error: its beginning, its end, where a traceback is, and the
/// first sanitizer's report, wherever that is.
class ErrorLog {
 public:
  void add(std::string_view bytes);

  std::size_t total() const { return total_; }
  std::string text() const { return kept_ + (skipped_ ? "\n" : "") + latest_; }

 private:
  static constexpr std::size_t part_size = std::size_t{24} << 10;

  std::string kept_;
  std::string latest_;
  std::size_t to_keep_ = part_size;  // How many of the next bytes to leave `latest_` go to `kept_`.
  std::size_t total_ = 0;
  bool has_report_ = false;
  bool skipped_ = false;
};

/// The end of what a process wrote to standard error, or a sanitizer's report if there is one.
std::string excerpt_of_errors(std::string_view errors);

/// Where UBSan's first finding is, or npos.
std::size_t ubsan_mark_in(std::string_view errors);

/// What a sanitizer's report is about and where, without the addresses and values that vary between runs.
std::optional<std::string> sanitizer_finding(std::string_view errors);

}  // namespace duckchess
