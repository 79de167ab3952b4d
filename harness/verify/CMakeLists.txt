duckchess_library(verify
  SOURCES perft.cpp situations.cpp verify.cpp
  USES analysis)
duckchess_tests(verify_test.cpp)
