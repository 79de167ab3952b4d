duckchess_library(subcommands COMMAND_ONLY
  SOURCES counting.cpp game_files.cpp saved_games.cpp situation_scripts.cpp task.cpp verification.cpp
  USES fuzzing
  LINK ${fmt_library})
duckchess_tests(subcommands_test.cpp)
