duckchess_library(rules PURE
  SOURCES board.cpp geometry.cpp material.cpp names.cpp symmetry.cpp
  USES reference
  LINK ${fmt_library})
