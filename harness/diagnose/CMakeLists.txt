duckchess_library(diagnose PURE COMMAND_ONLY
  SOURCES diagnosis.cpp edited_rules.cpp evidence.cpp experiments.cpp facts.cpp fitting.cpp grouping.cpp nearest_right.cpp proposal.cpp
          sentences.cpp what_matters.cpp
  USES generate shrink)
duckchess_tests(diagnosis_test.cpp)
