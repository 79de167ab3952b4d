duckchess_library(triage COMMAND_ONLY
  SOURCES diagnoser.cpp explaining.cpp miscounts.cpp oracle.cpp reproducing.cpp saved_case.cpp saving.cpp shrinking.cpp
          shrinking_moves.cpp triage.cpp
  USES saved_cases diagnose under_test report)
duckchess_tests(triage_test.cpp)
