duckchess_library(fuzzing
  SOURCES campaign.cpp isolated.cpp linked_tester.cpp pruning.cpp schedule.cpp turn.cpp
  USES tested triage
  LINK ${fmt_library}
  HEADERS nlohmann_json::nlohmann_json)
duckchess_tests(fuzzing_test.cpp)
