duckchess_library(subcommands
  SOURCES case_runner.cpp check.cpp game_files.cpp saved_games.cpp task.cpp verification.cpp
  USES check piped
  LINK ${fmt_library}
  HEADERS nlohmann_json::nlohmann_json)
