duckchess_library(subcommands
  SOURCES case_runner.cpp check.cpp game_files.cpp grading.cpp saved_games.cpp task.cpp test_files.cpp verification.cpp
  USES check piped
  LINK ${fmt_library}
  HEADERS nlohmann_json::nlohmann_json)
