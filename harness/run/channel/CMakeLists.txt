duckchess_library(channel
  SOURCES channel.cpp hand_over.cpp script_server.cpp
  USES compare generate os)
