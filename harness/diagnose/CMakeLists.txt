duckchess_library(diagnose PURE
  SOURCES diagnosis.cpp
  USES shrink)
