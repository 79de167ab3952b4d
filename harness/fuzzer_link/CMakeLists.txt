duckchess_library(fuzzer_link
  SOURCES channel.cpp hand_over.cpp
  USES compare generate system)
