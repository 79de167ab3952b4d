duckchess_library(diagnose PURE
  SOURCES condition_search.cpp conditions.cpp diagnosis.cpp edited_rules.cpp evidence.cpp experiments.cpp
          facts.cpp grouping.cpp mistakes.cpp proposal.cpp unpredicted.cpp what_matters.cpp
  USES generate shrink)
duckchess_tests(diagnosis_test.cpp)
