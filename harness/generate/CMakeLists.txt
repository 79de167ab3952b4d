duckchess_library(generate
  SOURCES capture_run.cpp casting.cpp encoding.cpp generator.cpp pathfinder.cpp planner.cpp scene.cpp seeker.cpp
          shapes.cpp staging.cpp suite.cpp sweep.cpp
  USES analysis)
duckchess_tests(generator_test.cpp shapes_test.cpp suite_test.cpp)
