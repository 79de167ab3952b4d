duckchess_library(os
  SOURCES coprocess.cpp cores.cpp crash_site.cpp deadline.cpp error_log.cpp files.cpp
          listing.cpp machine_limits.cpp parallel.cpp pattern.cpp process.cpp process_tree.cpp scratch_folder.cpp
  USES server
  LINK Threads::Threads)
duckchess_tests(crash_site_test.cpp os_test.cpp)
