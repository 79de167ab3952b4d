duckchess_library(tested
  SOURCES crash_report.cpp piped_engine.cpp serve.cpp targets.cpp
  USES channel programs
  LINK ${fmt_library})
