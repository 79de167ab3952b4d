duckchess_library(triage
  SOURCES triage.cpp
  USES compare shrink programs)
