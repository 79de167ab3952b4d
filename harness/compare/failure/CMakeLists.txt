duckchess_library(failure PURE
  SOURCES failure.cpp identity.cpp
  USES script)
