duckchess_library(channel
  SOURCES channel.cpp
  USES compare coverage os)
