duckchess_library(analysis
  SOURCES board.cpp coverage.cpp features.cpp geometry.cpp observe.cpp reachable.cpp shape.cpp
  USES lockstep
  LINK ${fmt_library})
duckchess_tests(features_test.cpp)
