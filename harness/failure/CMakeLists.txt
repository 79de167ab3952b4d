duckchess_library(failure
  SOURCES failure.cpp identity.cpp
  USES protocol rules os)
