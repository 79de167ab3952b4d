duckchess_library(triage COMMAND_ONLY
  SOURCES game_triage.cpp narrowing.cpp repeating.cpp reruns.cpp saved_case.cpp saving.cpp trials.cpp triage.cpp
  USES saved_cases diagnose under_test)
duckchess_tests(triage_test.cpp)
