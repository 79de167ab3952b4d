duckchess_library(subcommands
  SOURCES case_runner.cpp check.cpp game_files.cpp saved_games.cpp verification.cpp
  USES protocol failure coverage generate compare report os cases programs triage check fuzzing
  LINK ${fmt_library})
