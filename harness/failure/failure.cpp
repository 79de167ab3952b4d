#include "failure.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "duckchess/text.hpp"
#include "os/descriptor.hpp"
#include "protocol/unicode.hpp"

namespace duckchess {
namespace {

constexpr std::string_view ubsan_mark = ": runtime error: ";
constexpr std::string_view asan_mark = "ERROR: AddressSanitizer: ";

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

}  // namespace

std::string_view name_of(Symptom symptom) {
  constexpr std::array names{"wrong answer",
                             "wrong position",
                             "wrong move list",
                             "broken invariant",
                             "missing output",
                             "extra output",
                             "crash",
                             "timeout",
                             "memory limit",
                             "output flood",
                             "unrepeatable result",
                             "undefined behaviour"};
  return names.at(static_cast<std::size_t>(symptom));
}

std::string serialise(const Failure& failure) {
  return pack({std::to_string(static_cast<int>(failure.symptom)), failure.subject, failure.name,
               failure.after ? std::to_string(*failure.after) : "", failure.expected, failure.actual,
               failure.detail, failure.probe ? format_commands({&*failure.probe, 1}) : ""});
}

Failure deserialise(std::string_view bytes) {
  const std::vector<std::string> parts = unpack(bytes);
  return {.symptom = static_cast<Symptom>(std::stoi(parts.at(0))),
          .subject = parts.at(1),
          .name = parts.at(2),
          .after = parts.at(3).empty() ? std::nullopt : std::optional<std::size_t>(std::stoul(parts[3])),
          .expected = parts.at(4),
          .actual = parts.at(5),
          .detail = parts.at(6),
          .probe = parts.at(7).empty() ? std::nullopt : std::optional(parse_commands(parts[7]).at(0))};
}

std::size_t sanitizer_report_start(std::string_view errors) {
  const std::size_t mark = std::min(errors.find(ubsan_mark), errors.find(asan_mark));
  return mark == std::string_view::npos ? mark : line_start(errors, mark);
}

std::string excerpt_of_errors(std::string_view errors) {
  constexpr int most_lines = 8;
  constexpr std::size_t most_bytes = 1500;
  const std::size_t report = sanitizer_report_start(errors);
  if (report != std::string_view::npos) errors.remove_prefix(report);
  std::vector<std::string_view> lines;
  while (!errors.empty() && (report == std::string_view::npos || lines.size() < most_lines)) {
    if (const std::string_view line = take_line(errors); !line.empty()) lines.push_back(line);
  }
  std::string excerpt;
  for (std::size_t i = lines.size() - std::min<std::size_t>(lines.size(), most_lines); i < lines.size();
       ++i) {
    excerpt.append(excerpt.empty() ? "" : "\n").append(lines[i].substr(0, most_bytes / most_lines));
  }
  return excerpt;
}

std::optional<std::string> sanitizer_finding(std::string_view errors) {
  if (const std::size_t mark = errors.find(ubsan_mark); mark != std::string_view::npos) {
    const std::size_t start = line_start(errors, mark);
    return "UBSan at " + file_and_line(errors.substr(start, mark - start));
  }
  if (const std::size_t mark = errors.find(asan_mark); mark != std::string_view::npos) {
    const std::string_view rest = errors.substr(mark + asan_mark.size());
    return "ASan " + std::string(rest.substr(0, rest.find_first_of(" \n")));
  }
  if (errors.find("ERROR: LeakSanitizer") != std::string_view::npos) return "ASan leak";
  return std::nullopt;
}

}  // namespace duckchess
