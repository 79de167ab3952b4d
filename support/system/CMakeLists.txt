duckchess_library(system
  SOURCES child.cpp coprocess.cpp cores.cpp deadline.cpp error_log.cpp files.cpp
          listing.cpp machine_limits.cpp parallel.cpp process.cpp process_tree.cpp scratch_folder.cpp
  USES io
  LINK Threads::Threads)
duckchess_tests(system_test.cpp)
