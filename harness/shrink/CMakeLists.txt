duckchess_library(shrink PURE
  SOURCES annotated_game.cpp edits.cpp excerpts.cpp replanning.cpp search.cpp shrinker.cpp
  USES failure plan
  HEADERS nlohmann_json::nlohmann_json)
duckchess_tests(shrinker_test.cpp)
