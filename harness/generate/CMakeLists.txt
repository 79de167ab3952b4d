duckchess_library(generate
  SOURCES capture_run.cpp encoding.cpp generator.cpp shapes.cpp suite.cpp sweep.cpp
  USES protocol rules coverage plan)
duckchess_tests(generator_test.cpp shapes_test.cpp suite_test.cpp)
