#include <fmt/format.h>

#include "documents.hpp"
#include "support/text/unicode.hpp"
#include "terminal.hpp"
#include "verdict.hpp"
#include "words.hpp"

namespace duckchess {
namespace {

std::string escaped(std::string_view bytes) {
  std::string text;
  for (const char byte : printable_lines(bytes)) {
    const bool special = byte == '<' || byte == '>' || byte == '&' || byte == '"';
    text += special ? fmt::format("&#{};", int{byte}) : std::string(1, byte);
  }
  return text;
}

std::string element(std::string_view name, std::string_view message, std::string_view body) {
  return fmt::format("      <{0} message=\"{1}\">{2}</{0}>\n", name, escaped(take_line(message)),
                     escaped(body));
}

/// One failure element for all the bugs, because that is as many as most readers of JUnit accept.
std::string test_case(const Report& report, const Result& result) {
  std::string titles;
  for (const Bug& bug : result.bugs) titles += (titles.empty() ? "" : "; ") + title(bug.identity);
  const std::string body = result_text(result, Colour::off);
  const std::string inside = [&] {
    switch (verdict(result)) {
      case Verdict::pass:
        return fmt::format("      <system-out>{}</system-out>\n", escaped(body));
      case Verdict::fail:
        return element("failure", titles, body);
      case Verdict::skipped:
        return element("skipped", reason(result), body);
      default:
        return element("error", reason(result), body);
    }
  }();
  return fmt::format(
      "    <testcase classname=\"duckchess.{}\" name=\"{}\" time=\"{:.3f}\">\n{}    </testcase>\n",
      report.command, escaped(printable(result.name)), result.seconds, inside);
}

}  // namespace

std::string to_junit(const Report& report) {
  std::string cases;
  double seconds = 0;
  for (const Result& result : report.results) {
    cases += test_case(report, result);
    seconds += result.seconds;
  }
  std::string said = report.tested ? tested_text(*report.tested) : "";
  for (const Note& note : report.notes) said += note.text() + '\n';
  if (!said.empty()) cases += fmt::format("    <system-out>{}</system-out>\n", escaped(said));
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="duckchess {}" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}">
{}  </testsuite>
</testsuites>
)",
                     report.command, report.results.size(), count_of(Verdict::fail, report),
                     count_of(Verdict::error, report) + count_of(Verdict::incomplete, report),
                     count_of(Verdict::skipped, report), seconds, cases);
}

}  // namespace duckchess
