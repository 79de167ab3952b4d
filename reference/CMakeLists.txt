duckchess_library(reference
  SOURCES reference.cpp steps.cpp
  USES protocol)
