duckchess_library(system
  SOURCES cores.cpp deadline.cpp descriptor.cpp files.cpp listing.cpp machine_limits.cpp parallel.cpp
  LINK Threads::Threads)
duckchess_tests(system_test.cpp)
