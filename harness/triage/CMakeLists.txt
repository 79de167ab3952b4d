duckchess_library(triage
  SOURCES triage.cpp
  USES diagnose report cases)
