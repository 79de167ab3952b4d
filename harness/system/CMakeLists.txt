duckchess_library(system
  SOURCES deadline.cpp descriptor.cpp files.cpp parallel.cpp
  LINK Threads::Threads)
