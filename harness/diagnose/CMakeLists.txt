duckchess_library(diagnose PURE COMMAND_ONLY
  SOURCES describing.cpp diagnosis.cpp direction_words.cpp edited_rules.cpp evidence.cpp experiments.cpp facts.cpp fitting.cpp
          fitting_legs.cpp grouping.cpp leg_change.cpp mistake.cpp nearest_right.cpp odd_start.cpp proposal.cpp sentences.cpp
          steady_errors.cpp unexplained.cpp what_matters.cpp
  USES generate shrink)
duckchess_tests(diagnosis_test.cpp)
