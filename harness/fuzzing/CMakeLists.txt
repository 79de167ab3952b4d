duckchess_library(fuzzing
  SOURCES campaign.cpp crash_report.cpp isolated.cpp linked_tester.cpp pruning.cpp schedule.cpp targets.cpp turn.cpp
  USES compare channel triage
  LINK ${fmt_library}
  HEADERS nlohmann_json::nlohmann_json)
duckchess_tests(fuzzing_test.cpp)
