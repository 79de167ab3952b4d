duckchess_library(jobs
  SOURCES check.cpp examiner.cpp game_files.cpp saved_games.cpp verification.cpp
  USES campaign verify
  LINK ${fmt_library})
