duckchess_library(report PURE COMMAND_ONLY
  SOURCES bug.cpp bug_text.cpp csv.cpp explanation.cpp focus.cpp json.cpp junit.cpp labels.cpp marked_values.cpp
          page.cpp page_games.cpp script_text.cpp summary.cpp terminal.cpp verdict.cpp words.cpp
  USES compare coverage
  LINK ${fmt_library}
  HEADERS nlohmann_json::nlohmann_json)
duckchess_tests(explanation_test.cpp languages_test.cpp marked_values_test.cpp verdict_test.cpp)

# The page is one file, with its style and its script inside.
file(READ page.css style)
file(READ page.js script)
file(READ page.html page)
string(CONFIGURE "${page}" page @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.css page.html page.js)
configure_file(page.hpp.in page.hpp @ONLY)
target_include_directories(duckchess_report SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
