duckchess_library(cases
  SOURCES cases.cpp
  USES lockstep
  LINK ${fmt_library})
duckchess_tests(cases_test.cpp)
