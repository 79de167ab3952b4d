duckchess_library(cases
  SOURCES cases.cpp
  USES lockstep
  LINK fmt::fmt)
duckchess_tests(cases_test.cpp)
