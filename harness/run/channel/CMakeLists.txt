duckchess_library(channel
  SOURCES channel.cpp hand_over.cpp
  USES compare generate system)
