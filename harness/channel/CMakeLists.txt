duckchess_library(channel
  SOURCES channel.cpp
  USES coverage os)
