// Reports for programs and browsers. Each is valid whatever bytes the report holds.
#pragma once

#include <string>

#include "coverage/coverage.hpp"
#include "report.hpp"

namespace duckchess {

/// Fields may be added within a version; docs/formats.md lists them.
inline constexpr int json_version = 1;

std::string to_json(const Report& report);
std::string to_json(const Coverage& coverage);
std::string to_junit(const Report& report);

/// One self-contained page that steps through each bug's game. A bug with no subject is a game to explain.
std::string to_html(const Report& report);

}  // namespace duckchess
