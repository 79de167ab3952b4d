duckchess_library(io
  SOURCES descriptor.cpp shared_memory.cpp text_file.cpp
  USES text)
