duckchess_library(report PURE
  SOURCES causes.cpp csv.cpp explanation.cpp focus.cpp json.cpp junit.cpp notes.cpp summary.cpp terminal.cpp verdict.cpp words.cpp
  USES failure coverage
  LINK ${fmt_library}
  HEADERS nlohmann_json::nlohmann_json)
duckchess_tests(explanation_test.cpp verdict_test.cpp)

file(READ page.html page)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.html)
configure_file(page.hpp.in page.hpp @ONLY)
target_include_directories(duckchess_report SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
