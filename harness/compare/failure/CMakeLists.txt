duckchess_library(failure PURE
  SOURCES case.cpp failure.cpp identity.cpp
  USES script)
