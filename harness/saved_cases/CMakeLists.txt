duckchess_library(saved_cases
  SOURCES cases.cpp discovery.cpp fuzz_corpus.cpp merging.cpp names.cpp
  USES generate script system
  LINK ${fmt_library})
duckchess_tests(cases_test.cpp discovery_test.cpp)
