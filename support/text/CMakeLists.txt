duckchess_library(text PURE
  SOURCES note.cpp unicode.cpp)
