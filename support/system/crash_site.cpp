#include "crash_site.hpp"

#include <algorithm>
#include <array>

#include "pattern.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

/// A line of a trace, with the file and the line number as its first two groups.
struct TraceLine {
  Pattern line;
  bool innermost_last = false;
};

std::string file_and_line(const std::vector<std::string>& match) {
  const std::string& file = match[1];
  return file.substr(file.rfind('/') + 1) + ":" + match[2];
}

CrashSite indexes_out_of_bounds(const std::vector<std::string>& lines) {
  static const Pattern report(
      R"(([^ :]+):(\d+):\d+: runtime error: index -?\d+ out of bounds for type '([^']*)')");
  CrashSite site;

  for (const std::string& line : lines) {
    const auto match = report.find(line);
    if (!match) continue;
    const std::string& type = (*match)[3];  // Less its sizes, which differ between an array and its rows.
    const std::string array = type.substr(0, type.find_last_not_of(' ', type.find('[') - 1) + 1) + "[]";
    if (site.place.empty()) site.place = array;
    if (array == site.place && std::ranges::count(site.lines, file_and_line(*match)) == 0)
      site.lines.push_back(file_and_line(*match));
  }
  return site;
}

}  // namespace

bool in_a_library(const std::string& line) {
  static const Pattern library(
      R"(/usr/(include|lib|src/(debug|glibc|rustc)|local/(lib|go))|/include/(c|g)\+\+/|/lib/(python|pypy)|sanitizer|/asan/|compiler-rt|sysdeps/|)"
      R"((^|\./)(nptl|stdlib|assert|csu|signal|malloc|libio|debug)/|libstdc\+\+|/rustc/|\tat (java|jdk|sun)\.|/src/runtime/)");
  return library.find(line).has_value();
}

CrashSite crash_site(std::string_view errors) {
  constexpr std::size_t longest_line = 600;
  static const std::array<TraceLine, 7> patterns{{
      {Pattern(R"(^ *#\d+ 0x\w+ in .* ([^ :]+):(\d+))")},
      {Pattern(R"(([^ :]+):(\d+): .*Assertion )")},
      {Pattern(R"(([^ :]+):(\d+):\d+: runtime error: )"), true},
      {Pattern(R"re(^ *File "(.+)", line (\d+))re"), true},
      {Pattern(R"(^\tat .*\((\w+\.\w+):(\d+)\))")},
      {Pattern(R"(panicked at (?:'.*', )?([^:]+):(\d+))")},
      {Pattern(R"(^\t(.+\.go):(\d+))")},
  }};
  std::vector<std::string> lines;
  while (!errors.empty()) {
    const std::string_view line = take_line(errors);
    if (line.find_first_of("0123456789") != std::string_view::npos &&
        line.find_first_of(":\"") != std::string_view::npos)
      lines.emplace_back(line.substr(0, longest_line));
  }
  if (CrashSite site = indexes_out_of_bounds(lines); !site.place.empty()) return site;
  for (const TraceLine& pattern : patterns) {
    std::string place;

    for (const std::string& line : lines) {
      const auto match = place.empty() || pattern.innermost_last ? pattern.line.find(line) : std::nullopt;
      if (match && !in_a_library(line)) place = file_and_line(*match);
    }
    if (!place.empty()) return {place, {place}};
  }
  return {};
}

}  // namespace duckchess
