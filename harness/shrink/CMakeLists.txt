duckchess_library(shrink
  SOURCES annotated_game.cpp edits.cpp excerpts.cpp replanning.cpp search.cpp shrinker.cpp
  USES protocol rules failure coverage plan generate os)
duckchess_tests(shrinker_test.cpp)
