duckchess_library(script PURE
  SOURCES script.cpp
  USES requests rules)
duckchess_tests(script_test.cpp)
