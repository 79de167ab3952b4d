duckchess_library(shrink PURE
  SOURCES annotated_game.cpp edits.cpp excerpts.cpp replanning.cpp script_edits.cpp script_shrinker.cpp search.cpp
          shrinker.cpp
  USES failure plan)
duckchess_tests(script_shrinker_test.cpp shrinker_test.cpp)
