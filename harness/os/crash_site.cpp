#include "crash_site.hpp"

#include <algorithm>
#include <array>
#include <regex>

#include "protocol/unicode.hpp"

namespace duckchess {
namespace {

/// A line of a trace, with the file and the line number as its first two groups.
struct Pattern {
  std::regex line;
  bool innermost_last = false;
};

std::string file_and_line(const std::smatch& match) {
  const std::string file = match[1];
  return file.substr(file.rfind('/') + 1) + ":" + match[2].str();
}

CrashSite indexes_out_of_bounds(const std::vector<std::string>& lines) {
  static const std::regex report(
      R"(([^ :]+):(\d+):\d+: runtime error: index -?\d+ out of bounds for type '([^']*)')");
  CrashSite site;
  std::smatch match;
  for (const std::string& line : lines) {
    if (line.find("out of bounds") == std::string::npos || !std::regex_search(line, match, report)) continue;
    const std::string type = match[3];  // Less its sizes, which differ between an array and its rows.
    const std::string array = type.substr(0, type.find_last_not_of(' ', type.find('[') - 1) + 1) + "[]";
    if (site.place.empty()) site.place = array;
    if (array == site.place && std::ranges::count(site.lines, file_and_line(match)) == 0)
      site.lines.push_back(file_and_line(match));
  }
  return site;
}

}  // namespace

bool in_a_library(const std::string& line) {
  static const std::regex library(
      R"(/usr/(include|lib|src|local/(lib|go))|/include/(c|g)\+\+/|/lib/(python|pypy)|sanitizer|/asan/|compiler-rt|sysdeps/|)"
      R"((^|\./)(nptl|stdlib|assert|csu|signal|malloc|libio|debug)/|libstdc\+\+|/rustc/|\tat (java|jdk|sun)\.|/src/runtime/)");
  return std::regex_search(line, library);
}

CrashSite crash_site(std::string_view errors) {
  constexpr std::size_t longest_line = 600;  // std::regex recurses once for each character.
  static const std::array<Pattern, 7> patterns{{
      {std::regex(R"(^ *#\d+ 0x\w+ in .* ([^ :]+):(\d+))")},
      {std::regex(R"(([^ :]+):(\d+): .*Assertion )")},
      {std::regex(R"(([^ :]+):(\d+):\d+: runtime error: )"), true},
      {std::regex(R"re(^ *File "(.+)", line (\d+))re"), true},
      {std::regex(R"(^\tat .*\((\w+\.\w+):(\d+)\))")},
      {std::regex(R"(panicked at (?:'.*', )?([^:]+):(\d+))")},
      {std::regex(R"(^\t(.+\.go):(\d+))")},
  }};
  std::vector<std::string> lines;
  while (!errors.empty()) {
    const std::string_view line = take_line(errors);
    if (line.find_first_of("0123456789") != std::string_view::npos &&
        line.find_first_of(":\"") != std::string_view::npos)
      lines.emplace_back(line.substr(0, longest_line));
  }
  if (CrashSite site = indexes_out_of_bounds(lines); !site.place.empty()) return site;
  for (const Pattern& pattern : patterns) {
    std::string place;
    std::smatch match;
    for (const std::string& line : lines) {
      if ((place.empty() || pattern.innermost_last) && std::regex_search(line, match, pattern.line) &&
          !in_a_library(line))
        place = file_and_line(match);
    }
    if (!place.empty()) return {place, {place}};
  }
  return {};
}

}  // namespace duckchess
