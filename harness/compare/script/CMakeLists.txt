duckchess_library(script PURE
  SOURCES request.cpp script.cpp
  USES rules)
duckchess_tests(script_test.cpp)
