duckchess_library(generate PURE
  SOURCES capture_run.cpp encoding.cpp generator.cpp histories.cpp mutator.cpp positions.cpp shapes.cpp suite.cpp sweep.cpp
  USES plan)
duckchess_tests(generator_test.cpp shapes_test.cpp suite_test.cpp)
