duckchess_library(saved_cases
  SOURCES cases.cpp discovery.cpp merging.cpp names.cpp
  USES script system
  LINK ${fmt_library})
duckchess_tests(cases_test.cpp discovery_test.cpp)
