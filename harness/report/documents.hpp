// Reports for programs and browsers. Each is valid whatever bytes the report holds.
#pragma once

#include <array>
#include <string>

#include "games/coverage/coverage.hpp"
#include "report.hpp"

namespace duckchess {

/// Fields may be added within a version; docs/formats.md lists them.
inline constexpr int json_version = 1;

std::string to_json(const Report& report);
std::string to_json(const Coverage& coverage);
std::string to_junit(const Report& report);

/// One self-contained page that steps through each bug's game. A bug with Symptom::none is a game to explain.
std::string to_html(const Report& report);

/// A row for each result, for a spreadsheet.
std::string to_csv(const Report& report);

/// Markdown for a pull request, which tells each bug once.
std::string to_summary(const Report& report);

/// A report that `--FLAG FILE` writes.
struct FileFormat {
  const char* flag;
  const char* help;
  std::string (*write)(const Report&);
  bool appends = false;
};

/// Every subcommand that writes reports has each of these flags. To add a format:
/// 1. Write its function in a new file, with junit.cpp as the model. verdict.hpp describes a result,
///    bug_text() in terminal.hpp a bug, and to_string() the report's own notes.
/// 2. Write its own sentences as Phrases, and pass all text through printable_lines(). Escape only what the
///    format would take for markup, since a test looks for ordinary sentences unchanged.
/// 3. Add its row here, and name the flag in docs/commands.md.
inline constexpr auto file_formats = std::to_array<FileFormat>({
    {"--junit", "Write the report as JUnit XML", to_junit},
    {"--html", "Write a page that steps through each game", to_html},
    {"--csv", "Write a row for each program or saved game, for a spreadsheet", to_csv},
    {"--summary", "Append a Markdown summary, as for $GITHUB_STEP_SUMMARY", to_summary, true},
});

}  // namespace duckchess
