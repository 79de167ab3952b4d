duckchess_library(os
  SOURCES child_process.cpp cores.cpp deadline.cpp descriptor.cpp error_log.cpp files.cpp isolation.cpp launch.cpp
          listing.cpp machine_limits.cpp parallel.cpp process_tree.cpp supervisor.cpp
  USES failure
  LINK Threads::Threads)
duckchess_tests(os_test.cpp)
