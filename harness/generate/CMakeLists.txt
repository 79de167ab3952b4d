duckchess_library(generate
  SOURCES casting.cpp encoding.cpp generator.cpp pathfinder.cpp planner.cpp scene.cpp seeker.cpp
          staging.cpp suite.cpp sweep.cpp
  USES analysis)
duckchess_tests(generator_test.cpp suite_test.cpp)
