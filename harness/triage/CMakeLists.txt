duckchess_library(triage COMMAND_ONLY
  SOURCES bug_tracker.cpp diagnoser.cpp explaining.cpp known_bugs.cpp lasting_copies.cpp look.cpp miscounts.cpp oracle.cpp
          program_symptoms.cpp reproducing.cpp same_bug.cpp saved_case.cpp saving.cpp shrinking.cpp shrinking_moves.cpp
          sightings.cpp symptoms.cpp traits.cpp triage.cpp twins.cpp
  USES saved_cases diagnose under_test report)
duckchess_tests(bug_tracker_test.cpp triage_test.cpp)
