duckchess_library(rules
  SOURCES board.cpp geometry.cpp symmetry.cpp
  USES protocol reference
  LINK ${fmt_library})
