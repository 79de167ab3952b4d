duckchess_library(diagnose
  SOURCES diagnosis.cpp
  USES protocol failure plan shrink)
