duckchess_library(reference PURE
  SOURCES reference.cpp steps.cpp
  USES protocol)
