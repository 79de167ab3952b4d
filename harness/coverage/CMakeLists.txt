duckchess_library(coverage
  SOURCES coverage.cpp features.cpp observe.cpp reachable.cpp shape.cpp
  USES protocol rules
  LINK ${fmt_library})
duckchess_tests(features_test.cpp)
