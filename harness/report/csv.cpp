#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "documents.hpp"
#include "script_text.hpp"
#include "support/text/unicode.hpp"
#include "terminal.hpp"
#include "verdict.hpp"

namespace duckchess {
namespace {

/// A spreadsheet would take some beginnings for a formula, even in quotes. An apostrophe keeps them text.
std::string cell(std::string_view bytes) {
  const std::string text = printable_lines(bytes);
  const std::size_t first = text.find_first_not_of(" \n");
  const bool formula =
      first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos;
  std::string quoted = formula ? "\"'" : "\"";
  for (const char byte : text) quoted.append(byte == '"' ? 2 : 1, byte);
  return quoted + '"';
}

}  // namespace

std::string to_csv(const Report& report) {
  // Without the byte order mark, Excel reads Chinese names in the system's own encoding.
  std::string table =
      "\xEF\xBB\xBF" + say({"name,verdict,bugs,tests passed,tests,mistakes,notes,notes on the run\r\n",
                            "名称,结果,错误数,通过的测试数,测试总数,错因,备注,本次运行的备注\r\n"});
  for (const Result& result : report.results) {
    std::vector<std::string> gists(result.bugs.size());
    std::ranges::transform(result.bugs, gists.begin(), [](const Bug& bug) {
      return gist_of(bug) + (bug.reads_as_a_game() ? "" : '\n' + script_text(bug));
    });
    std::vector<std::string> remarks = notes(result);
    if (!reason(result).empty()) remarks.insert(remarks.begin(), reason(result));
    const auto count = [&](Count which, std::uint64_t otherwise) {
      return result.counts.contains(which) ? result.counts.at(which) : otherwise;
    };
    const std::uint64_t tests = count(Count::tests, result.work.required);
    const std::uint64_t passed = count(Count::tests_passed, verdict(result) == Verdict::pass ? tests : 0);
    table += fmt::format("{},{},{},{},{},{},{},{}\r\n", cell(result.name), name_of(verdict(result)),
                         result.bugs.size(), passed, was_run(result) ? std::to_string(tests) : "",
                         cell(fmt::format("{}", fmt::join(gists, "\n"))),
                         cell(fmt::format("{}", fmt::join(remarks, "\n"))),
                         cell(&result == report.results.data() ? to_string(report.notes) : ""));
  }
  return table;
}

}  // namespace duckchess
