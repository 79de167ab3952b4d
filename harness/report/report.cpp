#include "report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cases/cases.hpp"
#include "programs/command_line.hpp"

namespace duckchess {

std::string_view verdict(const Result& result) {
  if (!result.error.empty()) return "error";
  if (!result.bugs.empty()) return "fail";
  return result.skipped.empty() ? "pass" : "skipped";
}

int exit_code(const Report& report) {
  const auto any = [&](std::string_view wanted) {
    return std::ranges::count(report.results, wanted, verdict) > 0;
  };
  if (any("error")) return 2;
  if (any("fail")) return 1;
  return any("pass") ? 0 : 2;
}

void save_bug(Bug& bug, const fs::path& folder, const std::string& prefix, std::vector<std::string> before,
              const std::vector<std::string>& after) {
  try {
    bug.file =
        save_case(folder, slug(prefix.substr(0, 30) + " " + title(bug.finding.identity)), {bug.finding.game});
  } catch (const std::exception& error) {
    bug.notes.push_back(std::string("the game could not be saved: ") + error.what());
    return;
  }
  before.push_back(bug.file.string());
  before.insert(before.end(), after.begin(), after.end());
  bug.reproduce = shell_words(before);
}

std::string counted(std::uint64_t count, std::string_view noun) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return fmt::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

std::string percent(std::size_t part, std::size_t whole) {
  return part == whole ? "100%" : fmt::format("{}.{}%", 100 * part / whole, 1000 * part / whole % 10);
}

}  // namespace duckchess
