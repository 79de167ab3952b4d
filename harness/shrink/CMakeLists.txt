duckchess_library(shrink
  SOURCES edits.cpp hypotheses.cpp identity.cpp replanning.cpp script.cpp search.cpp shrinker.cpp
  USES generate)
duckchess_tests(shrinker_test.cpp)
