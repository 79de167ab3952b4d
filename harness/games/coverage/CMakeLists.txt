duckchess_library(coverage PURE
  SOURCES coverage.cpp features.cpp observe.cpp reachable.cpp shape.cpp
  USES rules
  LINK ${fmt_library})
duckchess_tests(features_test.cpp)
