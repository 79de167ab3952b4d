duckchess_library(triage COMMAND_ONLY
  SOURCES bug_tracker.cpp diagnoser.cpp explaining.cpp kinship.cpp known_bugs.cpp lasting_copies.cpp miscounts.cpp oracle.cpp
          reproducing.cpp saved_case.cpp saving.cpp shrinking.cpp shrinking_moves.cpp triage.cpp
  USES saved_cases diagnose under_test report)
duckchess_tests(bug_tracker_test.cpp triage_test.cpp)
