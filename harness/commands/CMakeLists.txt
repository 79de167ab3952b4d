duckchess_library(commands
  SOURCES check.cpp counting.cpp game_files.cpp grading.cpp saved_games.cpp task.cpp test_files.cpp verification.cpp
  USES check fuzzing
  LINK ${fmt_library})
duckchess_tests(commands_test.cpp)
